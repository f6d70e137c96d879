import WendFormatCore
import WendIO
import WendSyntax

extension Diagnostic {
    /// The warning for a file in a folder or archive that no format took, if it looks like location history.
    /// `isNearMiss` says that some format would have tried it, had the user named it.
    static func passedOver(_ probe: Probe, isNearMiss: Bool) -> Diagnostic? {
        // macOS puts a hidden file of attributes beside each file in a zip, under the same extension.
        guard !probe.path.fileName.hasPrefix("._") else { return nil }
        let head = probe.head(signatureSize)
        if let foreign = foreignTrack(head: head) { return foreign.at(probe.path) }
        // A Takeout holds archives and dated positions of every kind: Drive, reviews, orders and albums.
        if !probe.isInTakeout, let packed = foreignArchive(head: head) { return packed.at(probe.path) }
        // The headers of a table in another encoding cannot be judged.
        if !probe.isInTakeout, ["csv", "tsv"].contains(probe.path.fileExtension),
            head.isUnmarkedUTF16 || probe.isText && !head.part(upTo: head.find(ascii("\n")) ?? 0).isUTF8
        {
            let problem = Diagnostic.notUTF8(line: nil)
            return Diagnostic("not read: \(problem.problemMessage)", path: probe.path, remedy: problem.remedyMessage)
        }
        guard probe.hasNameOfHistory || (!probe.isInTakeout && probe.holdsTimedPositions(isNearMiss: isNearMiss))
        else { return nil }
        return Diagnostic(
            "it looks like location history, but was not read", path: probe.path,
            remedy: "name the file itself as an input: wend then reads it, or says why it cannot")
    }
}

extension Probe {
    private static let trackExtensions: Set = ["gpx", "kml", "kmz", "tcx", "fit", "nmea", "plt"]
    private static let exportNames: Set = ["records.json", "timeline.json", "location-history.json"]
    private static let latitudeWords: Set = ["lat", "latitude"]
    private static let longitudeWords: Set = ["lon", "lng", "long", "longitude"]
    private static let timeWords: Set = ["time", "timestamp", "date", "datetime", "ts", "tst"]
    /// Decimal places of a degree, which make it true to about ten metres. Prices and readings have fewer.
    private static let coordinatePlaces = 4

    /// Such a file that no format took is empty, damaged at its start, or packed in a way that wend does not open.
    fileprivate var hasNameOfHistory: Bool {
        let name = path.fileName.lowercased()
        let extensions = name.split(separator: ".").dropFirst().suffix(isText ? 1 : 2).map(String.init)
        return !Self.trackExtensions.isDisjoint(with: extensions) || (Self.exportNames.contains(name) && json == nil)
    }

    /// Only data counts, since prose and programs use the same words.
    fileprivate func holdsTimedPositions(isNearMiss: Bool) -> Bool {
        // What OwnTracks leaves is the Recorder's bookkeeping, which repeats the last fix.
        guard !mentions(#""_type""#) else { return false }
        if json != nil || ![nil, "html", "svg"].contains(xmlRoot?.lowercased()) { return Self.namesFix(text[...]) }
        return isNearMiss
            && text.split(whereSeparator: \.isNewline).contains { Self.namesFix($0) || Self.isRowOfFix($0) }
    }

    private static func namesFix(_ text: Substring) -> Bool {
        let words = words(in: text)
        return [latitudeWords, longitudeWords, timeWords].allSatisfy { !words.isDisjoint(with: $0) }
    }

    /// In lower case, with names such as `startLatitude` taken apart.
    private static func words(in text: Substring) -> Set<String> {
        var spaced: [UInt8] = []
        var isAfterSmallLetter = false
        for byte in text.utf8 {
            let isSmall = (ascii("a")...ascii("z")).contains(byte)
            let isCapital = (ascii("A")...ascii("Z")).contains(byte)
            if isCapital, isAfterSmallLetter { spaced.append(ascii(" ")) }
            spaced.append(isSmall || isCapital ? byte | 0x20 : ascii(" "))
            isAfterSmallLetter = isSmall
        }
        return Set(spaced.split(separator: ascii(" ")).map { String(decoding: $0, as: UTF8.self) })
    }

    /// A row of a table without a header: a time and two coordinates.
    private static func isRowOfFix(_ line: Substring) -> Bool {
        let cells = line.split { ",;\t\"".contains($0) }.map(String.init)
        let coordinates = cells.filter { cell in
            Double(cell).map { abs($0) <= 180 } == true && cell.drop { $0 != "." }.count > coordinatePlaces
        }
        return coordinates.count >= 2
            && cells.contains { !coordinates.contains($0) && $0.withByteView { Timestamp(isoOrEpoch: $0) } != nil }
    }
}
