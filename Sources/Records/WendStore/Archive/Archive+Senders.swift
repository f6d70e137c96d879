import WendIO
import WendModel

/// A device that may send live records to an archive.
package struct Sender: Sendable {
    /// What became of all that it sent.
    package struct Tally: Equatable, Sendable {
        package var stored = 0
        /// Records that it had sent before.
        package var resent = 0
        /// Messages that are no fault, such as heartbeats.
        package var withoutFix = 0
        package var unusable = 0
    }

    package let name: String
    /// The receiver's address as the device knows it, without the secret.
    package let address: String
    package let added: Instant
    package let lastReport: Instant?
    package let tally: Tally
    /// A secret is random and long, so a plain hash is as good as a slow one.
    let secretHash: [UInt8]
}

extension [Sender] {
    /// The one whose secret it is. All are compared, so that the time tells nothing.
    package func owner(of secret: String) -> Sender? {
        let hash = SHA256.digest([UInt8](secret.utf8))
        return filter { $0.secretHash.equalsInConstantTime(hash) }.first
    }
}

extension Archive {
    /// The first version of the archive that has their table.
    private static let versionWithSenders = 2

    /// Oldest first.
    package func senders() throws -> [Sender] {
        guard try database.version() >= Self.versionWithSenders else { return [] }
        return try database.rows(
            "SELECT name, address, added, last_report, stored, resent, without_fix, unusable, secret_sha256 "
                + "FROM senders ORDER BY rowid"
        ) { row in
            func count() -> Int { row.read() ?? 0 }
            return Sender(
                name: row.read() ?? "", address: row.read() ?? "", added: row.readSupported() ?? .earliest,
                lastReport: row.readSupported(),
                tally: Sender.Tally(stored: count(), resent: count(), withoutFix: count(), unusable: count()),
                secretHash: row.read() ?? [])
        }
    }

    /// Only the secret's hash is stored.
    package func addSender(named name: String, secret: String, address: String, at time: Instant) throws {
        try database.transaction {
            guard try !senders().contains(where: { $0.name == name }) else {
                throw Diagnostic(
                    "the device '\(name)' is there already, and its secret cannot be shown again", path: database.path,
                    remedy: "choose another name; or for a new secret, use --remove-device first")
            }
            try database.run(
                "INSERT INTO senders (name, secret_sha256, address, added) VALUES (?, ?, ?, ?)", name,
                SHA256.digest(Array(secret.utf8)), address, time)
        }
    }

    /// Its records stay.
    package func removeSender(named name: String) throws {
        try database.transaction {
            let names = try senders().map(\.name)
            // Swift takes two spellings of an accent for the same, and SQLite does not.
            guard let stored = names.first(where: { $0 == name }) else {
                throw Diagnostic(
                    "there is no device '\(name)'", path: database.path,
                    remedy: names.isEmpty ? "--add-device adds one" : "the devices are \(names.listed())")
            }
            try database.run("DELETE FROM senders WHERE name = ?", stored)
        }
    }
}
