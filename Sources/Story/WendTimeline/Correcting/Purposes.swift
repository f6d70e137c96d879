import WendGeometry
import WendModel

/// Why moves were made, as the user said of single moves and of places. Of two sayings about one, the later holds.
package struct Purposes {
    private var byMoveStart: [Instant: String] = [:]
    private var byPlace: [Int: String] = [:]

    package init(in timeline: Timeline) {
        for case .setPurpose(let outline, let purpose) in timeline.settings.corrections.changes {
            if outline.isStay {
                if let place = timeline.place(like: outline) { byPlace[place] = purpose.isEmpty ? nil : purpose }
                continue
            }
            // A later import may tell the move in several parts, or as part of a longer one.
            for entry in timeline.entries(during: outline.span)
            where entry.move != nil
                && (outline.span.contains(entry.instants.middle) || entry.instants.contains(outline.span.middle)
                    || entry.instants == outline.span)
            {
                byMoveStart[entry.start.instant] = purpose
            }
        }
    }

    /// What the user said of that move itself. An empty text says that it has no purpose.
    package func own(of move: Entry) -> String? { byMoveStart[move.start.instant] }

    /// A purpose of one of the legs comes first, then that of the place they lead to, and then that of the place they
    /// leave. A place that was visited within such a stay counts too.
    package func purpose(of legs: [Entry], from origin: Stay?, to destination: Stay?) -> String? {
        if let own = legs.lazy.compactMap(own).first { return own.isEmpty ? nil : own }
        let stays = [destination, origin].compactMap(\.self).flatMap { [$0] + $0.nested.compactMap(\.stay) }
        return stays.lazy.compactMap { byPlace[$0.place] }.first
    }
}

extension Timeline {
    /// The place of the stay that the user saw, or if that has gone, the nearest one at its spot.
    fileprivate func place(like outline: EntryOutline) -> Int? {
        guard let position = outline.to else { return nil }
        if let stay = entry(at: outline.span.middle)?.stay, stay.visit.position.isWithin(StayLimits.spot, of: position)
        {
            return stay.place
        }
        return places.indices.filter { places[$0].position.isWithin(StayLimits.core, of: position) }.min {
            places[$0].position.distance(to: position) < places[$1].position.distance(to: position)
        }
    }
}
