import WendFormatCore

extension TravelMode {
    /// The mode that a recording's type names. Nil for other text, which is often a colour, a number or a folder.
    package static func activity(_ word: String) -> TravelMode? {
        guard let spelled = TravelMode(word)?.name else { return nil }
        let name = activitySynonyms[spelled] ?? spelled
        return activities.contains(name) ? TravelMode(name) : nil
    }

    /// The mode that an identifier such as `cableCar` or `DownhillSkiing` names.
    package static func named(inCamelCase identifier: String) -> TravelMode? {
        TravelMode(identifier.reduce(into: "") { $0 += $1.isUppercase ? " \($1)" : String($1) })
    }

    private static let activitySynonyms = [
        "ride": "cycling", "road biking": "cycling", "hike": "hiking", "transport airplane": "flying",
    ]
    private static let activities: Set = [
        "walking", "running", "cycling", "driving", "bus", "train", "boat", "flying", "hiking", "trail running",
        "mountain biking", "gravel cycling", "motorcycling", "motorcycle", "taxi", "tram", "metro", "subway", "sailing",
        "kayaking", "rowing", "swimming", "open water swimming", "skiing", "cross country skiing", "snowboarding",
        "skating", "inline skating", "paragliding",
    ]
}
