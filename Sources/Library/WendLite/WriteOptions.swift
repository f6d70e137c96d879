import WendExport

/// How to write.
public struct WriteOptions: Sendable {
    /// The name of the format. Without it, the destination's extension decides.
    public var format: String?
    /// With it, the destination is a folder.
    public var split: Split?
    /// File names below the destination, such as `{year}/{date}`.
    public var name: String?
    /// Whether an existing file with other content is replaced, and not an error.
    public var replaces = false

    /// One file that must not exist yet, unless other options are given.
    public init(format: String? = nil, split: Split? = nil, name: String? = nil, replaces: Bool = false) {
        self.format = format
        self.split = split
        self.name = name
        self.replaces = replaces
    }

    func resolved(destination: String) -> ExportOptions {
        var options = ExportOptions()
        options.destination = .path(destination)
        options.format = format
        options.split = split?.rule
        options.name = name
        options.existing = replaces ? .replace : .refuse
        return options
    }
}

/// How a history is cut into files.
public struct Split: Hashable, Sendable {

    let rule: SplitRule

    /// A file for each local day.
    public static let day = Split(rule: .day)
    /// A file for each ISO week.
    public static let week = Split(rule: .week)
    /// A file for each month.
    public static let month = Split(rule: .month)
    /// A file for each year.
    public static let year = Split(rule: .year)
    /// A file for each trip, and for each time at home between trips.
    public static let trip = Split(rule: .trip)
    /// A file for each time out, from leaving one long stay to reaching the next.
    public static let outing = Split(rule: .outing)
    /// A file for each kind of record.
    public static let kind = Split(rule: .kind)
}
