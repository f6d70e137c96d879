import WendCleaning
import WendModel
import WendStreets

/// Where and what to write.
package struct JournalOptions {
    package let vault: String
    /// Those that were given, and those that the vault remembers.
    package let settings: JournalSettings
    /// Whether to start anew: the vault's options and private places are forgotten, and a note may be written again
    /// from a shorter history than before.
    let rebuilds: Bool
    /// What the vault remembered before this run.
    let memory: VaultMemory
    /// The days to write. Everything that notes say still comes from the whole history.
    package var period = Period()
    /// What sketches are drawn on.
    package var streets: StreetsFile?
    package var isDryRun = false
    var folder: String
    var isDaysOnly: Bool
    /// Stands for the archive, if the input is the whole of one. Its notes then follow it also where it has shrunk.
    var archive: String?
    /// What has become of that archive since the vault was last written.
    var archiveChange = LineageChange.continued

    package init(vault: String, given: JournalSettings, rebuilds: Bool) throws {
        self.vault = vault
        self.rebuilds = rebuilds
        memory = try rebuilds ? (try? VaultMemory(of: vault)) ?? VaultMemory() : VaultMemory(of: vault)
        settings = rebuilds ? given : given.completed(from: memory.settings)
        folder = settings.folder ?? "Location"
        isDaysOnly = settings.isDaysOnly ?? false
    }

    package var units: Units { settings.units ?? .metric }
    var hasSketches: Bool { settings.hasSketches ?? true }
    var hasGPX: Bool { settings.hasGPX ?? false }
    var dayName: String { settings.name ?? "\(folder)/{year}/{date} Location" }

    func chooses(_ dayNote: DayNote) -> Bool { dayNote.day.touches(period) }

    /// Whether the note was made from the archive that this run reads, so that what the archive lacks was taken back.
    func isFromSameArchive(_ note: NoteMetadata?) -> Bool { archive != nil && note?.archive == archive }
}
