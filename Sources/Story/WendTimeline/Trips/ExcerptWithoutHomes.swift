import WendCleaning
import WendIO
import WendModel
import WendPlaces

/// Some days of a finished timeline behind a second veil, in which the grid's blocks around homes are private. That
/// takes a small part of the work of a second timeline.
package struct ExcerptWithoutHomes {
    /// Only its entries and its track have been through the second veil. Its places and trips have not, so the
    /// functions below must be asked for those.
    package let timeline: Timeline
    /// With the blocks.
    package let privacy: Privacy
    package let blockCount: Int
    private let hiddenNames: Set<String>
    /// The places that are a home, or have a hidden stay at any time. Their other stays would give their names away.
    private let hiddenPlaces: Set<Int>

    /// `whole` must not be limited yet, and `statedVisits` are those that it was made from.
    package init(
        of whole: Timeline, around instants: ClosedRange<Instant>, limitedTo selection: Selection,
        statedVisits: [Visit], spool: Spool
    ) throws {
        let blocks = whole.homeBlocks
        var settings = whole.settings
        settings.rows += blocks
        settings.privacy = Privacy(settings.rows)
        var stays: [Stay] = []
        for entry in whole.entries {
            if let stay = entry.stay { stays += [stay] + stay.nested.compactMap(\.stay) }
        }
        let veil = settings.veil(over: statedVisits + stays.map(\.visit))
        blockCount = blocks.count
        privacy = settings.privacy
        hiddenNames = veil.hiddenNames
        hiddenPlaces = Set(stays.lazy.filter { veil.covers($0.visit) }.map(\.place))
            .union(whole.places.indices.filter { whole.places[$0].isHome })

        var excerpt = try whole.excerpt(around: instants)
        let track = excerpt.track
        excerpt.track = try privacy.concealed(in: track, spool: spool)
        excerpt.entries = try veil.shown(excerpt.entries, fixes: FixReader(excerpt.track))
        try excerpt.forgetWaysThroughBlocks(unveiled: track)
        if let roads = settings.roads {
            let layer = RouteLayer(settings: settings)
            let paths = try layer.paths(of: excerpt.entries, along: track)
            // A streets file that cannot be read has given its warning with the whole timeline.
            let matches = (try? roads.matches(of: paths.map(\.path), keeping: .untouched)) ?? []
            layer.lay(matches, of: paths, on: &excerpt.entries)
        }
        timeline = try excerpt.limited(to: selection, spool: spool)
    }

    /// Nil for a stay that lies outside the blocks, but is to a hidden place.
    package func place(of stay: Stay) -> Place? {
        hiddenPlaces.contains(stay.place) ? nil : timeline.places[stay.place]
    }

    package func locality(of stay: Stay) -> Locality {
        place(of: stay)?.locality ?? timeline.geography.locality(at: stay.visit.position)
    }

    /// Nil if one of its stops is hidden, since the title may name that.
    package func title(of trip: Trip) -> String? {
        trip.stops.contains { privacy.everHides($0.position) || hiddenNames.contains($0.name) } ? nil : trip.title
    }
}

extension Timeline {
    /// Hidden fixes have shaped the routes. And where a private circle has taken a move's end, the veil cannot see that
    /// the move begins in a block, although its distance reaches to the circle's edge.
    fileprivate mutating func forgetWaysThroughBlocks(unveiled: PointSeries) throws {
        let fixes = FixReader(track)
        for index in entries.indices {
            entries[index].route = nil
            guard var move = entries[index].move, move.from == nil || move.to == nil else { continue }
            let time = move.start..<move.end + TimeSpan(milliseconds: 1)
            guard try track.during(time).count < unveiled.during(time).count else { continue }
            move.keepVisibleLength()
            move.distance = try move.length(along: fixes)
            entries[index].kind = .move(move)
            entries[index].distance = move.distance
        }
    }
}
