import WendCleaning
import WendGeometry
import WendModel
import WendPlaces
import WendReading
import WendTimeline

/// What becomes of the corrections that archives among the inputs hold.
package enum CorrectionUse: Sendable {
    case all
    case onlyPrivatePlaces
}

/// How to read inputs, how to interpret them, and what to keep.
package struct StoryOptions: Sendable {
    package var reading: ReadSettings
    package var selection = Selection()
    /// The rows of the places files.
    package var places: [UserPlace] = []
    /// Set for a result that gives no position away, or that the user asked to see whole.
    package var revealsPrivatePlaces = false
    package var correctionUse = CorrectionUse.all
    /// Whether records are written as the sources stated them, with nothing but privacy applied.
    package var isAsImported = false
    /// Whether stays and moves that only the points show are part of the result.
    package var infers = false
    /// Whether the timeline's entries take the place of the stated visits and moves.
    package var reconciles = false
    package var visitPointStep: TimeSpan?
    package var omitted = RecordFields()

    package init(geography: any Geography) { reading = ReadSettings(geography: geography) }

    /// Lifts `--since` and `--until` from the selection, for a command in which they only choose what is reported.
    package mutating func takePeriod() -> Period {
        defer { selection.period = Period() }
        return selection.period
    }

    /// The settings for a timeline, which take only the corrections that `correctionUse` allows.
    package func timelineSettings(corrections: [Correction], roads: (any RoadMap)?) -> Timeline.Settings {
        var settings = Timeline.Settings(geography: reading.input.geography)
        settings.zone = reading.zone
        settings.corrections = correctionUse == .all ? corrections : []
        settings.rows = places + (correctionUse == .all ? corrections.places : Privacy(corrections.places).circles)
        settings.privacy = revealsPrivatePlaces ? Privacy() : Privacy(settings.rows)
        settings.minimumVisit = selection.minimumVisit
        settings.roads = roads
        settings.keepsRoutes = settings.privacy == Privacy(settings.rows)
        return settings
    }
}
