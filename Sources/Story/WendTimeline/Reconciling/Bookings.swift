import WendCleaning
import WendModel

/// A visit with whole moves inside it is like a hotel's booking: it tells where the person was based, and not where they
/// were. So it gives way to every other record, and keeps only the holes between them that it can have filled.
enum Bookings {
    /// A shorter hole is no stay.
    private static let shortestPart = TimeSpan.minutes(1)
    /// A hole of this length may hold a night there, wherever the records beside it are.
    private static let night = TimeSpan.hours(8)

    /// The stays, with each such visit in its parts. Both lists are in the order of their starts.
    static func cut(among stays: [Piece], around moves: [Piece]) -> [Piece] {
        func isBooking(_ stay: Piece) -> Bool {
            moves.element(moves.partitionPoint { $0.start > stay.start }).map { $0.end < stay.end } ?? false
        }
        let bookings = stays.filter(isBooking)
        guard !bookings.isEmpty else { return stays }
        let plain = stays.filter { !isBooking($0) }
        let others = (plain.filter { !$0.isOpen } + moves).inTimeOrder
        let taken = Coverage(others.map { $0.start..<max($0.start, $0.end) }).stretches
        let byEnd = others.sorted { $0.end < $1.end }
        return plain
            + bookings.flatMap { booking in
                holes(in: booking, between: taken).filter { hole in
                    let before = byEnd.element(byEnd.partitionPoint { $0.end > hole.lowerBound } - 1)?.to
                    let after = others.element(others.partitionPoint { $0.start >= hole.upperBound })?.from
                    return hole.upperBound - hole.lowerBound >= night
                        || [before, after].contains { $0?.isNear(booking.to) ?? true }
                }.map { booking.part(from: $0.lowerBound, to: $0.upperBound, because: .overlap) }
            }
    }

    private static func holes(in booking: Piece, between taken: [Range<Instant>]) -> [Range<Instant>] {
        let inside = taken[taken.partitionPoint { $0.upperBound > booking.start }...].prefix {
            $0.lowerBound < booking.end
        }
        return zip([booking.start] + inside.map(\.upperBound), inside.map(\.lowerBound) + [booking.end])
            .filter { $1 - $0 >= shortestPart }.map { $0..<$1 }
    }
}
