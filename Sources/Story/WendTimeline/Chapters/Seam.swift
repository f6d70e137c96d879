import WendModel

/// An entry that two chapters tell alike. Up to it the timeline is the earlier one's, and after it the later one's, so
/// that any two neighbours were reconciled together.
struct Seam {
    /// Half of a chapter's margin.
    private static let longestReach = TimeSpan.days(8)

    /// Where the later chapter begins.
    let cut: Instant
    /// The entry's index in each.
    fileprivate let indices: (earlier: Int, later: Int)
    /// From when on the track is the later one's.
    fileprivate let handover: Instant

    /// Nil if they have no such entry.
    init?(at cut: Instant, between earlier: Chapter, and later: Chapter) {
        for (index, entry) in later.entries.enumerated() where !entry.isGap && entry.end.instant >= cut {
            // The earlier chapter has not seen what a longer entry holds, such as a nested visit or a note.
            guard entry.start.instant < cut + Chapter.overlap, entry.end.instant < cut + Self.longestReach else {
                break
            }
            let first = earlier.entries.partitionPoint { $0.start.instant >= entry.start.instant }
            guard let twin = earlier.entries.element(first), !twin.isGap, twin.isStay == entry.isStay,
                twin.start == entry.start, twin.end == entry.end, twin.ends == entry.ends
            else { continue }
            self.cut = cut
            indices = (first, index)
            handover = max(cut, entry.start.instant)
            return
        }
        return nil
    }
}

extension Chapter {
    /// There is a seam between each two.
    init(joining chapters: [Chapter], at seams: [Seam]) throws {
        self.init()
        entries.reserveCapacity(chapters.reduce(0) { $0 + $1.entries.count })
        for (index, chapter) in chapters.enumerated() {
            let (before, after) = (seams.element(index - 1), seams.element(index))
            let first = before.map { $0.indices.later + 1 } ?? 0
            let own = chapter.entries[first..<max(first, after.map { $0.indices.earlier + 1 } ?? chapter.entries.count)]
            entries += own
            if let start = own.first?.start.instant, let end = own.last?.end.instant {
                shownMoves += chapter.shownMoves.filter { $0.start.instant >= start && $0.end.instant <= end }
            }
            track.append(
                contentsOf: try chapter.track.during((before?.handover ?? .earliest)..<(after?.handover ?? .never)))
            trackSummary.append(chapter.trackSummary)
            overruled += chapter.overruled
            mistimed.starts += chapter.mistimed.starts
            mistimed.moves += chapter.mistimed.moves
            hiddenFixes.dates += chapter.hiddenFixes.dates
            hiddenFixes.towns += chapter.hiddenFixes.towns
            shownPoints.append(contentsOf: chapter.shownPoints)
            footprints.days += chapter.footprints.days
            footprints.sightings += chapter.footprints.sightings
        }
    }
}
