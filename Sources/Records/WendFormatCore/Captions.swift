import WendModel

/// What a file says about its records without being one. It passes from the files that are read to those that are
/// written, where the format has room.
package struct Captions: Sendable {
    /// The name and description of the points of some time. A track is no move, since it may hold stays too.
    package struct Track: Hashable, Sendable {
        /// What the report calls them while no output has room for them.
        package static let field = "a track's name or description"

        package let instants: ClosedRange<Instant>
        package var name: String?
        package var notes: String?

        /// Nil without points, or without anything to say.
        package init?(_ instants: ClosedRange<Instant>?, name: String?, notes: String?) {
            guard let instants, name != nil || notes != nil else { return nil }
            self.instants = instants
            self.name = name
            self.notes = notes
        }
    }

    /// In any order.
    package var tracks: [Track] = []
    /// Whether some names are OpenStreetMap's, whose licence asks for a credit.
    package var creditsOpenStreetMap = false

    /// The credit as every format spells it, by which it is also known when the file is read again.
    package static let credit = "\(SuggestionSource.openStreetMapCredit), \(SuggestionSource.openStreetMapLicence)"

    package init() {}
}

/// Finds the times of the first and last good point that a reader adds from some moment on.
struct TrackTimer {
    /// How many points of the open batch were there before.
    var earlierCount: Int
    private(set) var instants: ClosedRange<Instant>?

    mutating func include(_ points: [Point]) {
        let added = points.dropFirst(earlierCount)
        earlierCount = 0
        for point in [added.first { !$0.isOutlier }, added.last { !$0.isOutlier }] {
            if let point { instants.include(point.time) }
        }
    }
}

extension ClosedRange<Instant>? {
    package mutating func include(_ time: Instant) {
        self = Swift.min(time, self?.lowerBound ?? time)...Swift.max(time, self?.upperBound ?? time)
    }
}

extension Input {
    /// Call it before the points of a track that may have a caption.
    package func beginTrack() { trackTimer = TrackTimer(earlierCount: batch.points.count) }

    /// The times of the points since `beginTrack`. Nil if there were none.
    package func endTrack() -> ClosedRange<Instant>? {
        defer { trackTimer = nil }
        trackTimer?.include(batch.points)
        return trackTimer?.instants
    }
}
