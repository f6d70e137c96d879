import WendIO

/// Messages are written once, for the command. This turns their options and subcommands into the library's names.
///
/// `WordingTests` passes every text in the sources that names one through here, and fails at any that is left.
private enum LibraryWording {
    /// Whole phrases, where swapping a name would not make a sentence. They are replaced first, in this order.
    private static let phrases: KeyValuePairs = [
        "add --to with": "set --to to",
        "add --split day": "set --split",
        "add --": "set --",
        "--input-tz Europe/Berlin, or --input-tz local": "set --input-tz to a zone such as Europe/Berlin, or to local",
        "--date-order dmy or --date-order mdy": "--date-order as dmy or mdy",
        "such as --tz Europe/Berlin": "such as Europe/Berlin, in --tz",
        "such as --encoding windows-1251": "such as windows-1251, in --encoding",
        "give START..END": "give a range that is not empty",
        "leave out --strict": "turn off --strict",
        "--span START..END --stay LAT,LON": "`addStay`",
        "--span START..END": "`addStay` or `addMove`",
        "--at TIME --role home": "`roles([.home], at:)`",
        "--places FILE, a CSV with the columns name,lat,lon,role and the role home": "--places, with the role home",
        "--from FORMAT": "--from",
        "put the folder in -o": "put the folder in the destination",
        "name it with -o": "name it as the destination",
        "`wend edit --revert ": "`revert`, giving it `",
        "`wend edits`": "`corrections()`",
        "`wend formats`": "`formats`",
        "`wend trips`": "a timeline's `trips`",
        "`wend inspect`": "a timeline's `days`",
        "`wend import`": "`importRecords`",
        "wend import INPUT... --into FILE": "`importRecords` adds to an archive",
        "give all in order: cat NAME.z0* NAME.zip | wend convert - ...": "unpack the volumes with another program",
        "run the command again": "try again",
        ", and put quotes around a path with spaces": "",
    ]

    /// The property or parameter that does what an option does.
    private static let counterparts = [
        "as-imported": "appliesCorrections", "at": "at", "columns": "columns", "date-order": "dateOrder",
        "delete": "delete", "encoding": "encoding", "end": "end", "folder": "folder", "force": "replaces",
        "from": "from", "input-tz": "inputZone", "mode": "mode", "name": "name", "photos": "readsPhotos",
        "places": "places", "radius": "radius", "rebuild": "rebuilds", "reconcile": "reconciles", "revert": "revert",
        "role": "roles", "salvage": "salvages", "since": "since", "span": "during", "split": "split", "start": "start",
        "stay": "position", "strict": "isStrict", "template": "template", "title": "title", "to": "format",
        "tz": "zone", "until": "until",
    ]

    /// The options that the library lacks. Advice to use one is left out.
    private static let commandOnly = ["append", "device", "max-records", "templates", "towns", "visit-points"]

    static func problem(_ text: String) -> String {
        let rephrased = phrases.reduce(text) { $0.replacing($1.key, with: $1.value) }
        return rephrased.split(separator: " ", omittingEmptySubsequences: false).map { word in
            guard let option = option(in: word) else { return String(word) }
            let name = counterparts[option].map { "`\($0)`" } ?? (commandOnly.contains(option) ? option : nil)
            return name.map { $0 + word.dropFirst(2 + option.count) } ?? String(word)
        }.joined(separator: " ")
    }

    static func remedy(_ text: String) -> String? {
        let needsCommand =
            text.hasPrefix("wend templates ")
            || text.split(separator: " ").compactMap(option).contains(where: commandOnly.contains)
        return needsCommand ? nil : problem(text)
    }

    /// `strict` for `--strict,`. A quoted name or a path does not start with the dashes, and so stays as it is.
    private static func option(in word: Substring) -> String? {
        word.hasPrefix("--") ? String(word.dropFirst(2).prefix { $0.isLetter || $0 == "-" }) : nil
    }
}

extension Diagnostic {
    /// Runs `body`, and words what it throws for a program.
    package static func wordingForLibrary<Value>(_ body: () throws -> Value) throws -> Value {
        do { return try body() } catch let problem as Diagnostic { throw problem.forLibrary }
    }

    /// The same problem, as the library tells it.
    package var forLibrary: Diagnostic {
        var worded = self
        worded.problem = LibraryWording.problem(problem)
        worded.remedy = remedy.flatMap(LibraryWording.remedy)
        return worded
    }
}

extension Report {
    /// With its warnings as the library tells them. Skipped records are one of them, since a program may show no more.
    package var forLibrary: Report {
        var report = self
        report.warnings = warnings.map(\.forLibrary)
        if let first = skipExamples.first {
            report.warnings.append(Diagnostic(skipWording, path: first.path, line: first.line))
        }
        return report
    }
}
