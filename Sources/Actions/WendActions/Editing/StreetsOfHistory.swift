import WendGeometry
import WendModel
import WendPlaces
import WendReading
import WendStore
import WendStory
import WendStreets
import WendTimeline

/// What an archive has to do with its streets: the blocks that it needs, and the names that it takes from them.
package struct StreetsOfHistory {
    private let archive: Archive
    private let timeline: Timeline

    /// `places` are the rows of places files, of which the private ones matter.
    package init(ofArchiveAt path: String, places: [UserPlace], now: Instant, pipeline: Pipeline) throws {
        archive = try Archive(path: path)
        var options = StoryOptions(forEditingAt: now, geography: pipeline.geography)
        options.places = places
        // No route is needed here, and matching them on the old tiles would be wasted.
        var pipeline = pipeline
        pipeline.findRoads = { _ in nil }
        timeline = try Story(reading: [path], options: options, pipeline: pipeline).timeline
    }

    package init(of archive: Archive, timeline: Timeline) {
        self.archive = archive
        self.timeline = timeline
    }

    package func blocks() throws -> StreetBlocks { try timeline.streetBlocks() }

    /// Call it once the streets have changed. It lays the moves onto them, so that no reader has to.
    package func keepTimeline() { KeptTimeline.update(in: archive) }

    /// Stores one run of suggestions, unless there is nothing new. The places of a run that the user took back are left
    /// alone, until they are asked for `again`.
    package func nameThePlaces(from streets: StreetsFile, again: Bool = false, isDryRun: Bool = false, now: Instant)
        throws -> SuggestionRun
    {
        let reverted = try streets.namings().filter { try archive.hasReverted($0.key) }
        var run = try SuggestionRun(of: .streets, in: archive, timeline: timeline)
        if !again { run.declinePlaces(visitedAt: Array(reverted.values.joined())) }
        try run.takeNames(from: streets)
        if isDryRun { return run }
        try run.store(at: now)
        var namings: [Int: [Instant]] = again ? reverted.mapValues { _ in [] } : [:]
        if let id = run.correction?.id {
            // A place is found again by its first or its last stay, so one of them may be corrected away.
            let stays = run.names.flatMap { [$0.place.stays.first, $0.place.stays.last].compactMap(\.self) }
            namings[id] = Set(stays.map(\.middle)).sorted()
        }
        try streets.setNamings(namings)
        return run
    }
}

extension Timeline {
    /// Metres. Over a longer hop, the straight line says little of where the road went.
    private static let longestFilledHop = 40_000.0
    /// Metres between the positions that stand for a hop.
    private static let hopStep = 1000.0

    /// Those of the stays, and of the moves on the ground. What is private on any date adds none.
    package func streetBlocks() throws -> StreetBlocks {
        var blocks = StreetBlocks()
        let privacy = settings.privacy
        let fixes = FixReader(track)
        for entry in entries {
            for stay in entry.withNested.compactMap(\.stay) where !privacy.everHides(stay.visit.position) {
                blocks.addStay(at: stay.visit.position)
            }
            guard let move = entry.move, move.mode != .flying,
                entry.distance ?? 0 <= GroundLimits.usual.speed * max(entry.duration.seconds, 60)
            else { continue }
            let way = try recordedLine(of: move, fixes: fixes).positions
            for position in Self.filled(way) where !privacy.everHides(position) { blocks.addPassage(at: position) }
        }
        return blocks
    }

    /// With positions along its hops, so that a line between two fixes does not cross a block that is missing.
    private static func filled(_ way: [Position]) -> [Position] {
        var filled = way
        for (from, to) in zip(way, way.dropFirst()) where !from.isWithin(hopStep, of: to) {
            let plane = Plane(origin: from)
            let hop = plane.offset(of: to)
            guard hop.length <= longestFilledHop else { continue }
            filled += stride(from: hopStep, to: hop.length, by: hopStep).map {
                plane.position(at: hop * $0 / hop.length)
            }
        }
        return filled
    }
}
