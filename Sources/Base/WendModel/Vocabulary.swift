import Synchronization

/// A phone, logger or tracker, known by its name.
public struct Device: Hashable, Sendable, BitwiseCopyable {
    @usableFromInline let number: UInt32

    @inlinable init(number: UInt32) { self.number = number }

    /// The device of that name. Making one takes a lock, so keep it while the name stays the same.
    public init(_ name: String) {
        number = Self.table.withLock { table in
            if let known = table.numbers[name] { return known }
            table.names.append(name)
            table.numbers[name] = UInt32(table.names.count)
            return UInt32(table.names.count)
        }
    }

    /// What the source calls the device.
    public var name: String { Self.table.withLock { $0.names[Int(number) - 1] } }

    /// Names are interned so that a point needs no heap reference.
    private static let table = Mutex<(names: [String], numbers: [String: UInt32])>(([], [:]))
}

/// How a fix was obtained.
public struct FixSource: Hashable, Sendable, BitwiseCopyable {
    @usableFromInline let code: UInt8

    @inlinable init(code: UInt8) { self.code = code }

    /// The source that a word such as `GPS` or `wifi_only` stands for, if any.
    public init?(_ word: String) {
        let word = word.lowercased()
        let known = (1...7).lazy.map(FixSource.init(code:)).first { $0.name == (word == "wifi_only" ? "wifi" : word) }
        guard let known else { return nil }
        self = known
    }

    /// One of `gps`, `wifi`, `cell`, `network`, `fused`, `manual` and `photo`.
    public var name: String { literal.description }

    @inlinable package var literal: StaticString {
        switch code {
        case 1: "gps"
        case 2: "wifi"
        case 3: "cell"
        case 4: "network"
        case 5: "fused"
        case 6: "manual"
        default: "photo"
        }
    }

    /// From satellites.
    @inlinable public static var gps: FixSource { FixSource(code: 1) }
    /// From the Wi-Fi networks nearby.
    @inlinable public static var wifi: FixSource { FixSource(code: 2) }
    /// From cell towers.
    @inlinable public static var cell: FixSource { FixSource(code: 3) }
    /// From Wi-Fi or cell towers.
    @inlinable public static var network: FixSource { FixSource(code: 4) }
    /// From several of these together.
    @inlinable public static var fused: FixSource { FixSource(code: 5) }
    /// Entered by the person.
    @inlinable public static var manual: FixSource { FixSource(code: 6) }
    /// From a picture or a video.
    @inlinable public static var photo: FixSource { FixSource(code: 7) }
}

/// A way of travelling.
public struct TravelMode: Hashable, Sendable {
    /// `walking`, `running`, `cycling`, `driving`, `bus`, `train`, `boat`, `flying`, or the source's own word.
    public let name: String

    /// The mode that a source's word stands for. Nil when the word says that it is unknown.
    public init?(_ word: String) {
        let words = word.lowercased().split { $0 == "_" || $0.isWhitespace }.joined(separator: " ")
        guard !Self.unknownWords.contains(words) else { return nil }
        name = Self.synonyms[words] ?? words
    }

    private init(name: String) { self.name = name }

    /// On foot.
    public static let walking = TravelMode(name: "walking")
    /// On foot, for sport.
    public static let running = TravelMode(name: "running")
    /// By bicycle.
    public static let cycling = TravelMode(name: "cycling")
    /// By car.
    public static let driving = TravelMode(name: "driving")
    /// By bus.
    public static let bus = TravelMode(name: "bus")
    /// By train.
    public static let train = TravelMode(name: "train")
    /// By boat or ferry.
    public static let boat = TravelMode(name: "boat")
    /// By plane.
    public static let flying = TravelMode(name: "flying")
    /// Watches name it, and it has the pace of a walk.
    package static let hiking = TravelMode(name: "hiking")

    /// The modes that wend has rules for.
    package static let known = [walking, running, cycling, driving, bus, train, boat, flying]

    private static let unknownWords: Set = ["", "unknown", "unknown activity type", "other", "moving"]
    private static let synonyms: [String: String] = [
        "walking": ["walk", "on foot", "foot"],
        "running": ["run", "jogging"],
        "cycling": ["bike", "biking", "bicycle", "on bicycle", "cycle"],
        "driving": ["in passenger vehicle", "in vehicle", "in car", "car", "drive", "automotive"],
        "bus": ["in bus", "on a bus"],
        "train": ["in train", "on a train", "rail"],
        "boat": ["in ferry", "on a ferry", "ferry", "boating", "ship"],
        "flying": ["plane", "airplane", "aeroplane", "flight"],
    ].reduce(into: [:]) { table, entry in
        for word in entry.value { table[word] = entry.key }
    }
}
