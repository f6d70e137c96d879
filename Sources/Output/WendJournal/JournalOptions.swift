import WendCleaning
import WendModel
import WendStreets

/// Where and what to write.
package struct JournalOptions {
    package var vault = ""
    /// wend's own folder in the vault.
    package var folder = "Location"
    /// Of the day notes, with the tokens of `NameTemplate`.
    package var name: String?
    /// A file, or the name of a built-in template.
    package var dayTemplate: String?
    package var templateFolder: String?
    /// The days to write. Everything that notes say still comes from the whole history.
    package var period = Period()
    package var units = Units.metric
    package var isDaysOnly = false
    package var hasSketches = true
    /// What sketches are drawn on.
    package var streets: StreetsFile?
    package var hasGPX = false
    /// Whether a note may be written again from a shorter history than before.
    package var rebuilds = false
    package var isDryRun = false

    package init() {}

    func chooses(_ dayNote: DayNote) -> Bool { dayNote.day.touches(period) }
}
