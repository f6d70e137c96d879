import WendFormatCore

/// The times and positions of a recording, from which its sessions get their ends. A session may come before or after
/// its fixes. A very long trail is thinned, so that its memory stays bounded.
struct FixTrail {
    typealias Fix = (time: Instant, position: Position)

    private var kept: [Fix] = []
    private var last: Fix?
    /// One fix in so many is kept: a power of two.
    private var step = 1
    private var count = 0

    private static let limit = 1 << 18

    mutating func append(_ point: Point) {
        guard !point.position.isZero else { return }
        last = (point.time, point.position)
        if count & (step - 1) == 0 { kept.append((point.time, point.position)) }
        count += 1
        guard kept.count == Self.limit else { return }
        kept = stride(from: 0, to: kept.count, by: 2).map { kept[$0] }
        step *= 2
    }

    var inTimeOrder: [Fix] { (kept + (last.map { [$0] } ?? [])).sorted { $0.time < $1.time } }
}
