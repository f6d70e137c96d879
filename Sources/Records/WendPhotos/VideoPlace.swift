import WendFormatCore
import WendIO
import WendSyntax

/// The position of a video, in either of the ways in which it is stored.
struct VideoPlace {
    private(set) var position = Required<Position>.absent
    private(set) var altitude: Double?

    /// Such as `+46.5000+007.2500+412.000/`: signed latitude, longitude and perhaps altitude.
    init(iso6709 text: String) {
        var parts: [[UInt8]] = []
        for byte in text.utf8.prefix(while: { $0 != ascii("/") && $0 < ascii("A") }) {
            if byte == ascii("+") || byte == ascii("-") || parts.isEmpty { parts.append([]) }
            parts[parts.count - 1].append(byte)
        }
        guard parts.count >= 2 else {
            position = text.isEmpty ? .absent : .unreadable
            return
        }
        position = Required(
            latitude: Required(Self.degrees(parts[0], digits: 2)),
            longitude: Required(Self.degrees(parts[1], digits: 3)))
        altitude =
            parts.count > 2 ? Self.number(parts[2].dropFirst()).map { parts[2][0] == ascii("-") ? -$0 : $0 } : nil
    }

    /// 3GPP's `loci`: a version, a language, a name and a role, then longitude, latitude and altitude in 65,536ths.
    init(locationBox: BoxFields) throws {
        var box = locationBox
        _ = try box.take(6)
        let unit = box.rest.starts(with: [0xFE, 0xFF]) ? 2 : 1
        while try box.number(bytes: unit) != 0 {}
        // The other roles are a place that is shown, or one that is invented.
        guard try box.number(bytes: 1) == 0 else { return }
        let values = try (0..<3).map { _ in Double(Int32(truncatingIfNeeded: try box.number(bytes: 4))) / 65536 }
        position = Required(Position(latitude: values[1], longitude: values[0]))
        altitude = values[2]
    }

    /// Two more whole digits than the degrees take are minutes, and another two are seconds.
    private static func degrees(_ part: [UInt8], digits: Int) -> Double? {
        guard let value = number(part.dropFirst()), part[0] == ascii("+") || part[0] == ascii("-") else { return nil }
        let size: Double
        switch part.dropFirst().prefix(while: { $0 != ascii(".") }).count - digits {
        case ...0: size = value
        case 2: size = (value / 100).rounded(.down) + value.truncatingRemainder(dividingBy: 100) / 60
        case 4:
            let minutes = (value / 100).rounded(.down).truncatingRemainder(dividingBy: 100)
            size = (value / 10000).rounded(.down) + minutes / 60 + value.truncatingRemainder(dividingBy: 100) / 3600
        default: return nil
        }
        return part[0] == ascii("-") ? -size : size
    }

    private static func number(_ digits: ArraySlice<UInt8>) -> Double? {
        Array(digits).withByteView { NumberText.parse($0) }
    }
}
