import WendCleaning
import WendModel
import WendReading
import WendTimeline

/// The photos that a story may show. One without a position has that of the stay or move at its time, and is left out
/// where there is none. It serves one thread at a time.
package final class StoryPhotos {
    private let located: [Photo]
    private let timed: [TimedPhoto]
    private let timeline: Timeline
    private let makePlacer: () throws -> PhotoPlacer
    private var placer: PhotoPlacer?

    init(of records: LoadedRecords, timeline: Timeline, makePlacer: @escaping () throws -> PhotoPlacer) {
        located = records.photos
        timed = records.timedPhotos
        self.timeline = timeline
        self.makePlacer = makePlacer
    }

    /// In time order, each with the number by which `photo(numbered:)` finds it again.
    package func photos(during time: ClosedRange<Instant> = .earliest ... .latest) throws -> [(
        number: Int, photo: Photo
    )] {
        let (early, late) = (time.lowerBound - UTCOffset.widestSpan, time.upperBound + UTCOffset.widestSpan)
        let ofLocated = located.partitionPoint { $0.time >= early }..<located.partitionPoint { $0.time > late }
        let ofTimed =
            timed.partitionPoint { $0.time.instant >= early }..<timed.partitionPoint { $0.time.instant > late }
        let numbers = Array(ofLocated) + ofTimed.map { $0 + located.count }
        let found: [(number: Int, photo: Photo)] = try numbers.compactMap { number in
            try photo(numbered: number).map { (number, $0) }
        }
        return found.filter { time.contains($0.photo.time) }.sorted { $0.photo.time < $1.photo.time }
    }

    /// Nil if there is none, or if it may not be shown.
    package func photo(numbered number: Int) throws -> Photo? {
        guard number >= 0 else { return nil }
        if number < located.count { return isShown(located[number]) ? located[number] : nil }
        guard let photo = timed.element(number - located.count) else { return nil }
        let placer = try placer ?? makePlacer()
        self.placer = placer
        guard let time = placer.instant(of: photo.time), case .found(let spot) = try placer.placement(at: time) else {
            return nil
        }
        return Photo(time: time, position: spot.position, path: photo.path)
    }

    private lazy var deleted = timeline.settings.corrections.changes.deletedTimes
    private lazy var dropped = timeline.settings.corrections.changes.droppedPoints

    private func isShown(_ photo: Photo) -> Bool {
        var points = [Point(time: photo.time, position: photo.position)]
        var clock = LocalClock(timeline.settings.zone, geography: timeline.geography, visits: [], moves: [])
        clock.localise(&points)
        let entry = timeline.entry(at: photo.time)
        return !timeline.settings.privacy.hides(points[0]) && !deleted.contains(photo.time)
            && !dropped.contains { $0.matches(points[0]) }
            && !(entry?.isHidden == true && entry?.instants.contains(photo.time) == true)
    }
}
