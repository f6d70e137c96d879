import WendIO
import WendModel
import WendSyntax

/// What a file says about its records without being one. It passes from the files that are read to those that are
/// written, where the format has room.
package struct Captions: Sendable {
    /// The name and description of the points of some time. A track is no move, since it may hold stays too.
    package struct Track: Hashable, Sendable {
        /// What the report calls them where a command has no use for them.
        package static let field = "a track's name or description"

        package fileprivate(set) var instants: ClosedRange<Instant>
        package var name: String?
        package var notes: String?

        /// Nil without points, or without anything to say.
        package init?(_ instants: ClosedRange<Instant>?, name: String?, notes: String?) {
            guard let instants, name != nil || notes != nil else { return nil }
            self.instants = instants
            self.name = name
            self.notes = notes
        }

        /// Those of the points that lie in its time.
        package func points(in series: PointSeries) throws -> PointSeries {
            try series.during(instants.lowerBound..<instants.upperBound + TimeSpan(milliseconds: 1))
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

extension [Captions.Track] {
    /// By their starts. Those that overlap and have the same words are one track, of which several files held parts.
    package var consolidated: [Captions.Track] {
        var tracks: [Captions.Track] = []
        var latest: [[String?]: Int] = [:]
        for track in sorted(by: { $0.instants.lowerBound < $1.instants.lowerBound }) {
            if let index = latest[[track.name, track.notes]], tracks[index].instants.overlaps(track.instants) {
                let known = tracks[index].instants
                tracks[index].instants = known.lowerBound...Swift.max(known.upperBound, track.instants.upperBound)
            } else {
                latest[[track.name, track.notes]] = tracks.count
                tracks.append(track)
            }
        }
        return tracks
    }

    /// A track that has lost a point to a private place or a deletion loses its caption too, which may name that place.
    package func whole(in shown: PointSeries, of all: PointSeries) throws -> [Captions.Track] {
        try filter { try $0.points(in: all).count == $0.points(in: shown).count }
    }
}

/// What the first point of a track says about it, in the formats that have no element for a track.
package struct TrackOpening {
    package var name: String?
    package var notes: String?
    package var end: Instant?

    package init() {}

    /// False when the key is none of its members.
    package mutating func read(_ key: ByteView, from json: inout JSONCursor) throws -> Bool {
        switch key {
        case "track_name": name = try json.string()
        case "track_notes": notes = try json.string()
        case "track_end": end = try json.requiredTime().value?.instant
        default: return false
        }
        return true
    }
}

extension RecordBatch {
    /// Adds the point, and the caption of the track that it opens.
    package mutating func add(_ draft: PointDraft, opening track: TrackOpening) {
        let index = points.count
        add(draft)
        guard let start = points.element(index)?.time, let end = track.end, end.isSupported, start <= end else {
            return leaveUnread(track)
        }
        caption(Captions.Track(start...end, name: track.name, notes: track.notes))
    }

    package mutating func leaveUnread(_ track: TrackOpening) {
        if track.name != nil { leaveUnread("track_name") }
        if track.notes != nil { leaveUnread("track_notes") }
    }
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
