import WendFormatCore
import WendIO
import WendSyntax

extension Instant {
    /// Whether a picture can have been taken then, and the time is not that of a clock that was never set.
    func isPossibleForPhoto(now: Instant?) -> Bool {
        let date = LocalTime(self, offset: .utc).date
        let isStartOf1980 = date.year == 1980 && date.month == 1 && date.day <= Self.firstDayOfGPS
        guard Self.yearsOfPhotos.contains(date.year), !isStartOf1980, self != Self.startOf2000 else { return false }
        return now.map { self <= $0 + Self.mostTimeAhead } ?? true
    }

    /// An unset clock shows 1970 or, counting from QuickTime's 1904, something earlier.
    private static let yearsOfPhotos = 1971..<2100
    /// Unset clocks also start on 1 January 1980, as FAT's does, or on the 6th, when GPS time began.
    private static let firstDayOfGPS = 6
    /// Many cameras are set to this at the factory.
    private static let startOf2000 = Instant(milliseconds: 946_684_800_000)
    /// How far in the future a time may lie, since its zone may be unknown and this computer's clock may be behind.
    private static let mostTimeAhead = TimeSpan.days(2)
}

extension TimeSpan {
    /// No zone is farther from UTC.
    static let widestZone = TimeSpan.hours(14)
}

extension PhotoFacts {
    /// What `read` finds, or if it throws, the facts of a damaged photo. One bad picture must not fail the run.
    static func orDamaged(_ read: () throws -> PhotoFacts) -> PhotoFacts {
        if let facts = try? read() { return facts }
        var damaged = PhotoFacts()
        damaged.exclusion = .damagedPhoto
        return damaged
    }
}

extension Required<Position> {
    /// Cameras and Google write 0,0 for none.
    var unlessZero: Self { value?.isZero == true ? .absent : self }
}

extension Required<Timestamp> {
    /// The first of these ISO 8601 texts that is a time at which a picture can have been taken. A bare date is no time.
    static func firstOfPhoto(_ texts: [String?], now: Instant?) -> Self {
        let times = texts.compactMap(\.self).filter { $0.utf8.count > 10 }
        let stamp = times.lazy.compactMap { $0.withByteView { Timestamp(iso: $0) } }
            .first { $0.instant.isPossibleForPhoto(now: now) }
        return times.isEmpty ? .absent : Required(stamp)
    }
}

extension Capabilities {
    /// Of the formats that describe one picture or video in full.
    static let ofShots = Capabilities(
        kinds: [.point], fields: [.milliseconds, .offset, .accuracy, .altitude, .source, .outlier])
}
