import WendModel

/// A time out, from leaving one long stay to reaching the next.
package struct Outing: Sendable {
    /// A stay of this length ends an outing, and so does a gap, which may be a stay in a private place.
    static let longPause = TimeSpan.hours(2)

    package let instants: ClosedRange<Instant>
    /// Such as `Home to Office`.
    package let title: String
}

extension Timeline {
    /// In time order. One that is under way where the timeline begins or ends has no limit on that side.
    package func outings() -> [Outing] {
        var outings: [Outing] = []
        var start = Instant.earliest
        var origin: String?
        var isOut = entries.isEmpty
        func end(at instant: Instant, in destination: String?) {
            if isOut {
                outings.append(Outing(instants: start...max(start, instant), title: Self.title(origin, destination)))
            }
            isOut = false
            origin = destination
        }
        for entry in entries {
            let isLong = entry.duration >= Outing.longPause
            if isLong, let stay = entry.stay {
                end(at: entry.start.instant, in: title(of: stay))
                start = entry.end.instant
            } else if isLong, entry.isGap {
                // Without a move before it, a gap that covers ground begins the outing that follows.
                guard isOut || entry.gapAsMove == nil else {
                    isOut = true
                    continue
                }
                end(at: entry.end.instant, in: nil)
                start = entry.end.instant
            } else if !entry.isGap || entry.gapAsMove != nil {
                isOut = true
            }
        }
        end(at: .latest, in: nil)
        return outings
    }

    private static func title(_ origin: String?, _ destination: String?) -> String {
        switch (origin, destination) {
        case (let origin?, let destination?):
            origin == destination ? "From \(origin) and back" : "\(origin) to \(destination)"
        case (let origin?, nil): "From \(origin)"
        case (nil, let destination?): "To \(destination)"
        case (nil, nil): "Outing"
        }
    }
}
