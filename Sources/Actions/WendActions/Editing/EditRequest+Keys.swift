import WendCleaning
import WendModel
import WendPlaces
import WendSyntax

/// A request from text, as the command's options and the app's JSON give it.
extension EditRequest {
    package enum Key: String, CaseIterable, Sendable {
        case at, span, name, stay, mode, delete, start, end, split, note, confirm, role, radius, title, purpose,
            distance
        case dropPoint = "drop-point"

        /// Whether it takes no text.
        package var isFlag: Bool { [.delete, .dropPoint, .split, .confirm].contains(self) }

        var spelled: Message {
            .option(
                rawValue, library: [.span: "during", .stay: "position", .role: "roles", .dropPoint: "dropPoint"][self])
        }
    }

    /// Metres. As in the places file, a smaller radius was probably meant as kilometres.
    private static let smallestRadius = 5.0

    package mutating func set(_ key: Key, to text: String) throws {
        switch key {
        case .at: time = try TypedTime(text)
        case .span: span = try Period(span: text)
        case .name: name = text
        case .stay:
            do { (position, knownPlace) = (try LooseDegrees.typedPosition(text), nil) } catch {
                guard text.contains(where: \.isLetter) else { throw error }
                (position, knownPlace) = (nil, text)
            }
        case .purpose: purpose = text.onOneLine
        case .distance: distance = try text.asDistance().rounded()
        case .mode: mode = try Self.mode(text)
        case .delete: deletes = true
        case .dropPoint: dropsPoint = true
        case .start: start = try TypedTime(text)
        case .end: end = try TypedTime(text)
        case .split: splits = true
        case .note: note = text.trimmed()
        case .confirm: confirms = true
        case .role: roles = (roles ?? []).union(try PlacesFile.roles(text))
        case .radius: radius = try Self.radius(text)
        case .title: tripTitle = text
        }
    }

    private static func mode(_ text: String) throws -> TravelMode {
        guard let mode = TravelMode(text) else {
            throw Diagnostic.usage(
                "'\(text)' names no mode", remedy: "walking, cycling, driving, train, or another word")
        }
        return mode
    }

    private static func radius(_ text: String) throws -> Double {
        let radius = try text.asDistance()
        guard radius >= smallestRadius else {
            throw Diagnostic.usage("it must be at least 5m", remedy: "400m, or 1.5km")
        }
        return radius
    }
}

extension Message {
    mutating func appendInterpolation(key: EditRequest.Key) { appendInterpolation(key.spelled) }
}
