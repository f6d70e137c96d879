import WendIO
import WendModel

extension Ledger {
    /// One account's part of the ledger.
    package final class Account {
        /// Stands for points that were recorded together.
        package struct Receipt {
            fileprivate let rows: [Int]
        }

        package let revision: Revision
        /// Of the latest account that differs from this one in only the token or only the address. Nil once this
        /// account has a record of its own.
        package private(set) var predecessorAddress: String?

        private let key: Key
        private let database: Database
        private let marking: Marking
        private var locks: [LockFile] = []
        /// The row whose record counts, which may still be a predecessor's. Nil without any record.
        private var id: Int?

        init(_ key: Key, in ledger: Ledger, revision: Revision, isExclusive: Bool) throws {
            self.key = key
            self.revision = revision
            database = ledger.database
            marking = Marking(salt: UInt64(truncatingIfNeeded: ledger.salt))
            if isExclusive { locks.append(try ledger.lock(key)) }

            let relatives = try relatives()
            id = relatives.first { $0.key.address == key.address && $0.key.token == key.token }?.id
            guard id == nil else { return }
            guard revision.adoptsPredecessor else {
                predecessorAddress = relatives.last?.key.address
                return
            }
            guard let predecessor = relatives.first, relatives.count == 1 else {
                throw Diagnostic(
                    "the ledger knows \(relatives.isEmpty ? "no account" : "\(relatives.count) accounts") "
                        + "that this one could have been", path: database.path,
                    remedy: "check --ledger, --user and --device-id, or leave out --same-account to send everything")
            }
            if isExclusive { locks.append(try ledger.lock(predecessor.key)) }
            id = predecessor.id
        }

        /// The record as it will be after the revision.
        package func lookup() throws -> Lookup {
            guard let id, !revision.startsOver else { return Lookup(marking: marking) { _ in [] } }
            let query = "SELECT is_accepted, marks FROM sent WHERE account_id = ? AND day = ?"
            return Lookup(marking: marking) { [database, settlement = revision.settlement] day in
                try database.rows(query, id, Int(day)) { row -> (marks: [UInt8], state: SendState)? in
                    let isAccepted = row.read() || settlement == .skip
                    guard isAccepted || settlement == nil, let marks: [UInt8] = row.read() else { return nil }
                    return (marks, isAccepted ? .accepted : .uncertain)
                }
            }
        }

        /// Makes the revision. Call it before recording anything.
        package func begin() throws {
            id = try database.transaction {
                // Rows without a record are left by runs that sent nothing, and one may have this key.
                try database.run(
                    """
                    DELETE FROM accounts WHERE (server, address, name_digest, token_digest) = (?, ?, ?, ?)
                    AND NOT EXISTS (SELECT * FROM sent WHERE account_id = accounts.id)
                    """, key.server, key.address, key.name, key.token)
                let id = try id ?? database.run("SELECT max(id) + 1 FROM accounts") ?? 1
                try database.run(
                    "REPLACE INTO accounts VALUES (?, ?, ?, ?, ?)", id, key.server, key.address, key.name, key.token)
                if revision.startsOver { try database.run("DELETE FROM sent WHERE account_id = ?", id) }
                let unsettled = "WHERE account_id = ? AND NOT is_accepted"
                switch revision.settlement {
                case .resend: try database.run("DELETE FROM sent \(unsettled)", id)
                case .skip: try database.run("UPDATE sent SET is_accepted = 1 \(unsettled)", id)
                case nil: break
                }
                return id
            }
        }

        /// `points` are in time order. They take one row for each day.
        @discardableResult package func record(_ points: ArraySlice<Point>, as state: SendState) throws -> Receipt {
            try database.transaction {
                var rest = points
                var rows = [Int]()
                while let day = rest.first.map(Marking.day) {
                    let part = rest.prefix { Marking.day(of: $0) == day }
                    try database.run(
                        "INSERT INTO sent (account_id, day, is_accepted, marks) VALUES (?, ?, ?, ?)", id, Int(day),
                        state == .accepted ? 1 : 0, marking.bytes(of: part))
                    rows.append(database.lastRowID)
                    rest = rest.dropFirst(part.count)
                }
                return Receipt(rows: rows)
            }
        }

        /// The points that were recorded as uncertain have been accepted.
        package func confirm(_ receipt: Receipt) throws {
            for row in receipt.rows { try database.run("UPDATE sent SET is_accepted = 1 WHERE id = ?", row) }
        }

        /// The points that were recorded as uncertain were not taken.
        package func withdraw(_ receipt: Receipt) throws {
            for row in receipt.rows { try database.run("DELETE FROM sent WHERE id = ?", row) }
        }

        /// The accounts with a record that have this one's name, and its address or its token.
        private func relatives() throws -> [(id: Int, key: Key)] {
            try database.rows(
                """
                SELECT id, address, token_digest FROM accounts
                WHERE server = ? AND name_digest = ? AND (address = ? OR token_digest = ?)
                    AND EXISTS (SELECT * FROM sent WHERE account_id = accounts.id) ORDER BY id
                """, key.server, key.name, key.address, key.token
            ) { row in
                guard let id: Int = row.read(), let address: String = row.read(), let token: Int = row.read() else {
                    return nil
                }
                return (id, Key(server: key.server, address: address, name: key.name, token: token))
            }
        }
    }

    /// Each account has its own, so that uploads to different ones can share a ledger.
    private func lock(_ key: Key) throws -> LockFile {
        let name = String(digest("\(key.server) \(key.address) \(key.name) \(key.token)"), radix: 16)
        guard let lock = try LockFile("\(FileSystem.resolve(database.path) ?? database.path)-lock-\(name)") else {
            throw Diagnostic(
                "another upload to this account is running", path: database.path, remedy: "wait until it ends")
        }
        return lock
    }
}
