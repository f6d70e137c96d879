import WendFormatCore
import WendFormatSupport
import WendIO
import WendPlatform
import WendSyntax

/// One fix as names and values, which is how GPSLogger and Traccar Client 7 and 10 send it. They may stand in the
/// query, in a form or in a flat JSON object.
struct FixParameters {
    /// Every name that means something, by what it gives. The first that can be read counts.
    private enum Field: CaseIterable {
        case latitude, longitude, time, accuracy, altitude, course, provider
        case metresASecond, kilometresAnHour, speed, traccarID

        var names: [String] {
            switch self {
            case .latitude: ["lat", "latitude"]
            case .longitude: ["lon", "longitude"]
            case .time: ["timeoffset", "time", "timestamp"]
            case .accuracy: ["acc", "accuracy"]
            case .altitude: ["alt", "altitude"]
            case .course: ["dir", "bearing"]
            case .provider: ["prov"]
            case .metresASecond: ["spd", "s"]
            case .kilometresAnHour: ["spd_kph"]
            case .speed: ["speed"]
            case .traccarID: ["id"]
            }
        }
    }

    private static let knownNames = Set(Field.allCases.flatMap(\.names))
    /// In bytes. No name or value that means something is longer.
    private static let longestText = 100

    private var values: [String: String] = [:]

    /// The query has been unescaped already.
    init(query: [String: String]) {
        for (name, value) in query where Self.knownNames.contains(name.lowercased()) {
            values[name.lowercased()] = value
        }
    }

    var isEmpty: Bool { values.isEmpty }

    /// Every request of Traccar Client has an `id`.
    var app: PhoneApp { texts(of: .traccarID).isEmpty ? .gpslogger : .traccar }

    /// GPSLogger escapes its times in JSON too.
    mutating func set(_ name: ByteView, toEscaped value: ByteView) {
        let name = name.trimmed.part(upTo: Self.longestText).string.lowercased()
        guard Self.knownNames.contains(name) else { return }
        // Cutting a long number would change it, so the value is replaced by one that cannot be read.
        let text = value.count > Self.longestText ? "too long" : value.string
        values[name] = text.percentDecoded ?? text
    }

    /// False if a name comes twice, as when the body holds several fixes.
    mutating func read(form: ByteView) -> Bool {
        var own = FixParameters(query: [:])
        var rest = form
        while !rest.isEmpty {
            let pair = rest.part(upTo: rest.find(ascii("&")) ?? rest.count)
            rest = rest.part(from: min(pair.count + 1, rest.count))
            guard let sign = pair.find(ascii("=")) else { continue }
            var one = FixParameters(query: [:])
            one.set(pair.part(upTo: sign), toEscaped: pair.part(from: sign + 1))
            guard one.values.allSatisfy({ own.values[$0.key] ?? $0.value == $0.value }) else { return false }
            own.values.merge(one.values) { first, _ in first }
        }
        values.merge(own.values) { _, fromForm in fromForm }
        return true
    }

    var draft: PointDraft {
        var draft = PointDraft()
        draft.position = Required(latitude: number(.latitude), longitude: number(.longitude))
        // Half a position is no heartbeat but a wrong template, which the user must hear of.
        if number(.latitude).isAbsent != number(.longitude).isAbsent { draft.position = .unreadable }
        draft.time = read(.time) { text in
            // The plus of an offset that was not escaped arrives as a space.
            Timestamp(isoOrEpoch: text)
                ?? text.string.replacing(/[ ]([0-9]{2}(?::?[0-9]{2})?)$/) { "+\($0.1)" }.withByteView {
                    Timestamp(iso: $0)
                }
        }
        draft.point.accuracy = number(.accuracy).value
        // GPSLogger sends Android's 0 for an altitude or a course that is not known. A measured one is never so round.
        draft.point.altitude = number(.altitude).value.flatMap { $0 == 0 ? nil : $0 }
        draft.point.course = number(.course).value.flatMap { $0 == 0 && app == .gpslogger ? nil : $0 }
        draft.point.source = texts(of: .provider).first.flatMap(FixSource.init)
        draft.point.speed =
            number(.metresASecond).value ?? number(.kilometresAnHour).value.map(Double.kilometresAnHour)
            ?? number(.speed).value.map { app == .traccar ? Double.knots($0) : $0 }
        return draft
    }

    private func texts(of field: Field) -> [String] { field.names.compactMap { values[$0] }.filter { !$0.isEmpty } }

    /// A script writes numbers as its phone's language does. Only degrees are too small for `1,500` to mean thousands.
    private func number(_ field: Field) -> Required<Double> {
        read(field) { text in
            let mayBeThousands = field != .latitude && field != .longitude && text.find(ascii(",")) == text.count - 4
            return NumberText.parse(text) ?? (mayBeThousands ? nil : NumberText.parse(text, decimalMark: ascii(",")))
        }
    }

    private func read<Value>(_ field: Field, with parse: (ByteView) -> Value?) -> Required<Value> {
        let texts = texts(of: field)
        return texts.isEmpty ? .absent : Required(texts.compactMap { $0.withByteView { parse($0.trimmed) } }.first)
    }
}
