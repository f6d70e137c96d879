import WendFormatCore

/// One sport of a recording, as its `session` message sums it up.
struct FITSession {
    /// In the file's milliseconds, which may count from when the device was switched on.
    let span: ClosedRange<Int>?
    let mode: TravelMode?
    let distance: Double?
    let isVirtual: Bool

    /// The `sub_sport` of a ride or run through a game's world.
    static let virtualActivity = 58
    /// Milliseconds by which the fields of a sound session may disagree.
    private static let slack = 60_000

    init(_ message: FITMessage) {
        span = Self.span(
            start: message[2].map { $0 * 1000 }, elapsed: message[7], written: message.timestamp.map { $0 * 1000 })
        mode = message[5].flatMap { Self.sports[$0] }.flatMap { TravelMode($0) }
        distance = message[9].map { Double($0) / 100 }
        isVirtual = message[6] == Self.virtualActivity
    }

    /// The message is written when the person saves the recording, which may be long after its end.
    private static func span(start: Int?, elapsed: Int?, written: Int?) -> ClosedRange<Int>? {
        // A damaged definition can make the field a signed one.
        guard let elapsed, elapsed >= 0 else {
            guard let start, let written, start <= written else { return nil }
            return start...written
        }
        guard let start else { return written.map { $0 - elapsed...$0 } }
        // Some watches give a resumed session the time of resuming as its start.
        if let written, written > start + slack, start + elapsed > written + slack {
            return written - elapsed...written
        }
        return start...start + elapsed
    }

    /// The profile's sports that say how someone travelled.
    private static let sports = [
        1: "running", 2: "cycling", 3: "transition", 5: "swimming", 11: "walking", 12: "cross country skiing",
        13: "alpine skiing", 14: "snowboarding", 15: "rowing", 16: "mountaineering", 17: "hiking", 19: "paddling",
        20: "flying", 21: "cycling", 22: "motorcycling", 23: "boating", 24: "driving", 25: "golf", 26: "hang gliding",
        27: "horseback riding", 28: "hunting", 29: "fishing", 30: "inline skating", 31: "rock climbing", 32: "sailing",
        33: "ice skating", 34: "sky diving", 35: "snowshoeing", 36: "snowmobiling", 37: "stand up paddleboarding",
        38: "surfing", 39: "wakeboarding", 40: "water skiing", 41: "kayaking", 42: "rafting", 43: "windsurfing",
        44: "kitesurfing", 53: "diving", 65: "wheelchair", 66: "wheelchair", 69: "disc golf", 76: "water tubing",
        77: "wakesurfing", 82: "snorkeling",
    ]
}
