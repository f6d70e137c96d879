import WendGeometry
import WendIO
import WendModel
import WendStore
import WendStreets

/// The matches that are kept beside an archive. They are not in the streets file, which shows nothing finer than
/// blocks. All of it can be worked out again, so a file that cannot be read or written only costs time.
package struct RoutesFile {
    /// A sum over all that a match depends on.
    struct Key {
        /// Raise it with every change that gives other matches.
        static let rules = 1

        private var sum: UInt64 = 0

        init(of path: ThinPath) {
            for number in [Self.rules, Int(path.network?.rawValue ?? -1), path.isOfDenseTrack ? 1 : 0] { add(number) }
            for rival in path.rivals { add(Int(rival.rawValue)) }
            for fix in path.fixes {
                add(Int(fix.position.latitudeE7) << 32 ^ Int(fix.position.longitudeE7))
                add(fix.seconds.map { Int($0) } ?? -1)
            }
        }

        var value: Int { Int(truncatingIfNeeded: sum) }

        /// The odd factor carries each bit upwards, and the shift carries it down again.
        mutating func add(_ number: Int) {
            sum = (sum ^ UInt64(truncatingIfNeeded: number) &+ 1) &* 0x9E37_79B9_7F4A_7C15
            sum ^= sum >> 32
        }
    }

    private static let schema = Schema(
        noun: "routes file", applicationID: 0x776E_6452,
        migrations: ["CREATE TABLE matches (key INTEGER PRIMARY KEY, data BLOB NOT NULL)"])
    private static let longestWait = TimeSpan.seconds(1)

    private let path: String

    package init(beside streets: StreetsFile) { path = streets.archive + ".routes" }

    func read() -> [Int: PathMatch] {
        var matches: [Int: PathMatch] = [:]
        guard FileStatus(path)?.isRegular == true else { return matches }
        do {
            let rows = try database().prepare("SELECT key, data FROM matches")
            while try rows.step(), let key: Int = rows.read() { matches[key] = rows.read().flatMap(PathMatch.init) }
        } catch {
            // A damaged file would never keep a match again.
            if (error as? Diagnostic)?.kind != .busy { try? remove() }
        }
        return matches
    }

    func update(adding new: [(key: Int, match: PathMatch)], removing unused: Set<Int>) {
        guard !new.isEmpty || !unused.isEmpty, FileStatus(path)?.isRegular != false, let database = try? database()
        else { return }
        try? database.transaction {
            for key in unused { try database.run("DELETE FROM matches WHERE key = ?", key) }
            for (key, match) in new { try database.run("REPLACE INTO matches VALUES (?, ?)", key, match.bytes) }
        }
    }

    /// A file of another kind that has its name is refused.
    package func remove() throws { try Self.schema.removeFile(at: path) }

    private func database() throws -> Database {
        try Database(path: path, schema: Self.schema, creating: true, busyTimeout: Self.longestWait)
    }
}

/// As words of 32 bits: the network, the number of steps, their ends, and each position's latitude and longitude.
extension PathMatch {
    fileprivate var bytes: [UInt8] {
        var words = [network?.rawValue ?? -1, Int32(stepEnds.count)] + stepEnds
        for position in positions {
            words.append(position.latitudeE7)
            words.append(position.longitudeE7)
        }
        return words.withUnsafeBytes(Array.init)
    }

    /// Nil for bytes that are no match.
    fileprivate init?(bytes: [UInt8]) {
        let words = [Int32](unsafeUninitializedCapacity: bytes.count / 4) { words, count in
            count = bytes.count / 4
            UnsafeMutableRawBufferPointer(words).copyBytes(from: bytes.prefix(4 * count))
        }
        guard words.count >= 2, (0...words.count - 2).contains(Int(words[1])) else { return nil }
        self.init()
        network = Network(rawValue: words[0])
        stepEnds = Array(words[2..<2 + Int(words[1])])
        positions.reserveCapacity(words.count / 2)
        for index in stride(from: 2 + stepEnds.count, to: words.count - 1, by: 2) {
            guard let position = Position(latitudeE7: Int64(words[index]), longitudeE7: Int64(words[index + 1]))
            else { return nil }
            positions.append(position)
        }
        guard zip([0] + stepEnds, stepEnds).allSatisfy({ $0 <= $1 }), Int(stepEnds.last ?? 0) == positions.count
        else { return nil }
    }
}
