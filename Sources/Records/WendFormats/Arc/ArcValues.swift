import WendFormatCore
import WendIO
import WendSyntax

extension JSONCursor {
    /// ISO 8601, or in early exports of Arc Editor seconds since 1970 or, if too few for that, since 2001.
    mutating func arcTime() throws -> Required<Timestamp> {
        guard peek() != ascii("\"") else { return try requiredTime() }
        let startOf2001 = 978_307_200.0
        return try required { json in
            try json.number().flatMap { Instant(epoch: $0 < startOf2001 ? $0 + startOf2001 : $0) }.map { Timestamp($0) }
        }
    }

    /// The name of an activity type, for which Arc Editor writes a number.
    mutating func arcActivity() throws -> String? {
        guard let word = try string() else { return nil }
        guard let number = Int(word) else { return word }
        let group = arcActivities.last { $0.first <= number }
        return group.flatMap { $0.names.dropFirst(number - $0.first).first }
    }
}

/// Runs of names with the number of the first.
private let arcActivities: [(first: Int, names: [String])] = [
    (0, ["bogus", "stationary", "walking", "running", "cycling", "car", "airplane"]),
    (
        20,
        [
            "train", "bus", "motorcycle", "boat", "tram", "tractor", "tuktuk", "songthaew", "scooter", "metro",
            "cableCar", "funicular", "chairlift", "skiLift", "taxi", "hotAirBalloon",
        ]
    ),
    (
        50,
        [
            "skateboarding", "inlineSkating", "snowboarding", "skiing", "horseback", "swimming", "golf", "wheelchair",
            "rowing", "kayaking", "surfing", "hiking",
        ]
    ),
]
