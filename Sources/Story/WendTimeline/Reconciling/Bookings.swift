import WendCleaning
import WendModel

/// A visit with other visits and the ways to them inside it is like a hotel's booking: it tells where the person was based,
/// and not where they were. So it gives way to every shorter record, and keeps only the holes that it can have filled.
struct Bookings {
    /// A shorter hole is no stay.
    private static let shortestPart = TimeSpan.minutes(1)
    /// A hole of this length may hold a night there, wherever the records beside it are.
    private static let night = TimeSpan.hours(8)
    /// A longer visit needs no move inside it, since a chapter may not see its moves.
    private static let longStay = TimeSpan.days(7)

    private var bookings: [Piece] = []
    private var plainStays: [Piece] = []
    private let moves: [Piece]

    /// Both lists are in the order of their starts.
    init(among stays: [Piece], moves: [Piece]) {
        self.moves = moves
        for (index, stay) in stays.enumerated() {
            let nextMove = moves.element(moves.partitionPoint { $0.start > stay.start })
            let around = stays[max(0, index - 1)...].lazy.prefix { $0.start < stay.end }
            let isBooking =
                (stay.duration > Self.longStay || nextMove.map { $0.end < stay.end } == true)
                && around.contains { $0.overlap(with: stay) > .zero && $0.duration < stay.duration }
            if isBooking { bookings.append(stay) } else { plainStays.append(stay) }
        }
    }

    /// With each booking in its parts.
    var stays: [Piece] {
        guard !bookings.isEmpty else { return plainStays }
        let others = (plainStays.filter { !$0.isOpen } + moves).inTimeOrder
        let taken = Coverage(others.map { $0.start..<max($0.start, $0.end) }).stretches
        let byEnd = others.sorted { $0.end < $1.end }
        return plainStays
            + bookings.flatMap { booking in
                holes(in: booking, between: taken).filter { hole in
                    let before = byEnd.element(byEnd.partitionPoint { $0.end > hole.lowerBound } - 1)?.to
                    let after = others.element(others.partitionPoint { $0.start >= hole.upperBound })?.from
                    return hole.upperBound - hole.lowerBound >= Self.night
                        || [before, after].contains { $0?.isNear(booking.to) ?? true }
                }.map { booking.part(from: $0.lowerBound, to: $0.upperBound, because: .overlap) }
            }
    }

    /// A shorter booking takes its time too, as a hotel does from the flat that is rented meanwhile.
    private func holes(in booking: Piece, between taken: [Range<Instant>]) -> [Range<Instant>] {
        let records = taken[taken.partitionPoint { $0.upperBound > booking.start }...].prefix {
            $0.lowerBound < booking.end
        }
        let shorter = bookings.filter { $0.duration < booking.duration && $0.overlap(with: booking) > .zero }
        let inside = Coverage(records + shorter.map { $0.start..<$0.end }).stretches
        return zip([booking.start] + inside.map(\.upperBound), inside.map(\.lowerBound) + [booking.end])
            .filter { $1 - $0 >= Self.shortestPart }.map { $0..<$1 }
    }
}
