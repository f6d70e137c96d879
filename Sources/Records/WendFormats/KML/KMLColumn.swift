import WendFormatCore
import WendFormatSupport
import WendIO
import WendSyntax

/// A value of points that a `gx:Track` holds in a `gx:SimpleArrayData`.
enum KMLColumn: String, CaseIterable {
    case accuracy
    case verticalAccuracy = "vertical_accuracy"
    case speed, course, source, offset, outlier, inferred
    /// Read only. The altitude counts where the coordinates have none.
    case altitude, valid

    static let written = allCases.filter { $0 != .altitude && $0 != .valid }

    /// A value while it waits for its point.
    enum Cell: BitwiseCopyable {
        case empty
        case number(Double)
        case source(FixSource)
    }

    init?(name: String) {
        let name = name.lowercased()
        guard let column = Self(rawValue: name) ?? Self.synonyms[name] else { return nil }
        self = column
    }

    private static let synonyms: [String: Self] = [
        "accuracy_horizontal": .accuracy, "accuracy_vertical": .verticalAccuracy, "bearing": .course,
        "heading": .course, "elevation": .altitude, "ele": .altitude, "alt": .altitude, "valid gps fix": .valid,
        "fix": .valid, "velocity": .speed, "enhanced_speed": .speed, "enhanced_altitude": .altitude,
    ]

    private static let fields = written.map { (column: $0, field: RecordFields(name: $0.rawValue) ?? []) }

    static func held(in present: RecordFields) -> [Self] { fields.filter { present.contains($0.field) }.map(\.column) }

    /// As a `Schema` declares it.
    var type: String {
        switch self {
        case .accuracy, .verticalAccuracy, .speed, .course, .altitude: "float"
        case .source: "string"
        case .offset: "int"
        case .outlier, .inferred, .valid: "bool"
        }
    }

    func append(of point: Point, to buffer: ByteBuffer) {
        switch self {
        case .accuracy: buffer.append(point.storedAccuracy)
        case .verticalAccuracy: buffer.append(point.storedVerticalAccuracy)
        case .speed: buffer.append(point.storedSpeed)
        case .course: buffer.append(point.storedCourse)
        case .source: if let source = point.source { buffer.append(source.literal) }
        case .offset: if let offset = point.offset { buffer.append(integer: offset.minutes) }
        case .outlier: buffer.append(ascii(point.isOutlier ? "1" : "0"))
        case .inferred: buffer.append(ascii(point.isInferred ? "1" : "0"))
        case .altitude, .valid: break
        }
    }

    /// Whether a plain number is its cell as it stands.
    var holdsNumbers: Bool {
        switch self {
        case .accuracy, .verticalAccuracy, .speed, .course, .altitude, .offset: true
        case .source, .outlier, .inferred, .valid: false
        }
    }

    /// Nil for text that this column cannot hold.
    func cell(_ text: ByteView) -> Cell? {
        if text.trimmed.isEmpty { return .empty }
        switch self {
        case .source: return text.fixSource.map(Cell.source)
        case .outlier, .inferred: return .number(text.isTrue ? 1 : 0)
        case .valid: return .number(FixQuality.deniesFix(text.trimmed) ? 0 : 1)
        case .altitude: return Self.measure(text, of: .altitude)
        case .accuracy, .verticalAccuracy: return Self.measure(text, of: .accuracy)
        case .speed: return Self.measure(text, of: .speed)
        case .course: return Self.measure(text, of: .course)
        case .offset: return text.decimal.value.map(Cell.number)
        }
    }

    /// Garmin's inReach writes units: `34.82 m from MSL`, `18.0 km/h` and `292.50 ° True`.
    private static func measure(_ text: ByteView, of field: TableField) -> Cell? {
        if let number = text.decimal.value { return .number(number) }
        guard let number = LooseNumber(text, decimalMark: ascii(".")) else { return nil }
        return field.units[number.unit].map { .number($0 * number.value) }
    }

    func apply(_ cell: Cell, to point: inout Point) {
        if case .source(let source) = cell { point.source = source }
        guard case .number(let number) = cell else { return }
        switch self {
        case .accuracy: point.accuracy = number
        case .verticalAccuracy: point.verticalAccuracy = number
        case .speed: point.speed = number
        case .course: point.course = number
        case .source: break
        case .offset: point.offset = Int(exactly: number).flatMap { UTCOffset(minutes: $0) }
        case .altitude: point.altitude = point.altitude ?? number
        case .outlier: if number == 1 { point.isOutlier = true }
        case .valid: if number == 0 { point.isOutlier = true }
        case .inferred: point.isInferred = number == 1
        }
    }
}
