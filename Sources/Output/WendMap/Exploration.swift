import WendCleaning
import WendModel
import WendPlaces
import WendTimeline

// Maps without streets. An `Exploration` holds the hexagons in which a person has been, and is written as GeoJSON or
// as a page. `AtlasTile` is the app's base map.

/// The H3 cells in which a person has been on the ground, and on which days.
package struct Exploration {
    package static let resolutions = 0...CellDays.finestResolution
    /// Cells of about 0.1 km².
    package static let usualResolution = 9

    /// What painted nothing.
    package struct Omissions: Equatable, Sendable {
        package var pointsInTheAir = 0
        package var inaccuratePoints = 0
        /// They have no date, and may be plans.
        package var shapes = 0
    }

    package struct Total: Equatable, Sendable {
        package var cells = 0
        package var squareKilometres = 0.0

        fileprivate mutating func add(_ area: Double) {
            cells += 1
            squareKilometres += area
        }
    }

    let cells: CellDays
    /// The page names the towns where the person stayed before those that were only passed.
    let stays: [(position: Position, duration: TimeSpan)]
    package let omitted: Omissions
    package private(set) var total = Total()
    package private(set) var totalsByYear: [Int: Total] = [:]

    /// `history` has the visits and moves of a timeline, of which only the dates in `period` paint.
    /// Without a `resolution` it is the usual one, or a coarser one for a history that covers very much ground.
    package init(
        of history: History, during period: Period = Period(), resolution: Int? = nil, privacy: Privacy = Privacy(),
        onStreets: Set<Range<Instant>> = [], line: (Move) throws -> [Position] = \.line
    ) throws {
        var rules = CellRules(resolution: resolution, moves: history.moves, onStreets: onStreets, period: period)
        var cells = try rules.paint(history, line: line)
        omitted = rules.omitted
        stays = history.visits.map { ($0.position, $0.duration ?? .zero) }
        // The records in private places are gone, but the lines between the others may cross them.
        cells.remove(touching: privacy.circles)
        self.cells = cells
        cells.forEachCell { cell, dates in
            let area = cell.shape.squareKilometres
            total.add(area)
            dates.forEachYear { year, _ in totalsByYear[year, default: Total()].add(area) }
        }
    }

    /// The timeline's stays and moves, with the points and shapes of `records`.
    package init(of timeline: Timeline, records: History, resolution: Int?) throws {
        var history = timeline.records(includingGaps: false)
        history.points = records.points
        history.shapes = records.shapes
        let fixes = FixReader(timeline.track)
        try self.init(
            of: history, during: timeline.selection.period, resolution: resolution, privacy: timeline.settings.privacy,
            onStreets: timeline.timesOnStreets
        ) {
            try timeline.line(of: $0, fixes: fixes).positions
        }
    }

    package var resolution: Int { cells.resolution }
}
