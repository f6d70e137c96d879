import WendIO
import WendModel
import WendPlatform

/// The record of which points each account on each server has accepted.
/// docs/reference/stored-files.md describes the file.
package struct Ledger {
    /// Which account is meant. The name and the token are stored only as short salted digests.
    package struct Identity {
        let server: String
        let address: String
        let name: String
        let token: String?

        package init(server: String, address: String, name: String, token: String?) {
            self.server = server
            self.address = address
            self.name = name
            self.token = token
        }
    }

    /// Changes that the user asks for. A plan takes them into account; they are made when the upload starts.
    package struct Revision: Equatable {
        package enum Settlement: String, CaseIterable {
            case resend, skip
        }

        /// For the uncertain points.
        package var settlement: Settlement?
        /// Whether to take over the record of this account under an earlier token or address.
        package var adoptsPredecessor = false
        package var startsOver = false

        package init() {}
    }

    static let schema = Schema(
        noun: "ledger", applicationID: 0x776E_644C,
        migrations: [
            """
            CREATE TABLE salt (value INTEGER NOT NULL);
            INSERT INTO salt VALUES (random());
            CREATE TABLE accounts (
                id INTEGER PRIMARY KEY, server TEXT NOT NULL, address TEXT NOT NULL,
                name_digest INTEGER NOT NULL, token_digest INTEGER NOT NULL,
                UNIQUE (server, address, name_digest, token_digest));
            CREATE TABLE sent (
                id INTEGER PRIMARY KEY, account_id INTEGER NOT NULL, day INTEGER NOT NULL,
                is_accepted INTEGER NOT NULL, marks BLOB NOT NULL);
            CREATE INDEX sent_by_day ON sent (account_id, day);
            """
        ])

    let database: Database
    let salt: Int

    /// Opens the file, or makes it and its missing folders for their owner alone.
    package init(_ path: String) throws {
        try FileSystem.makeFolder(path.parentPath, mode: 0o700)
        let file = try Database(path: path, schema: Self.schema, creating: true)
        try file.migrate()
        try self.init(file)
        chmod(path, 0o600)
        // Some servers need two commits for each point. With a write-ahead log those survive a kill without waiting
        // for the disk. Where there can be no such log, the usual journal is slower but as safe.
        if (try? database.execute("PRAGMA journal_mode = WAL")) != nil {
            try database.execute("PRAGMA synchronous = NORMAL")
        }
    }

    /// For a dry run: where there is no ledger yet, none is made.
    package init(peekingAt path: String?) throws {
        guard let path, FileStatus(path) != nil, try !Self.schema.checkFile(at: path, mayBeBlank: true) else {
            try self.init(Database(inMemory: Self.schema))
            return
        }
        try self.init(Database(path: path, schema: Self.schema, creating: false))
    }

    private init(_ database: Database) throws {
        guard let salt = try database.run("SELECT value FROM salt") else {
            throw Diagnostic("the ledger is damaged", path: database.path, remedy: "restore it from a backup")
        }
        self.database = database
        self.salt = salt
    }

    package static func defaultPath(in environment: [String: String]) throws -> String {
        guard let folder = UserFolder.state.path(in: environment) else {
            throw Diagnostic.usage("there is no home folder to keep the ledger in", remedy: "--ledger FILE")
        }
        return folder.appendingPath("uploads.sqlite")
    }

    /// The account, to look at.
    package func account(_ identity: Identity, revision: Revision = Revision()) throws -> Account {
        try Account(key(of: identity), in: self, revision: revision, isExclusive: false)
    }

    /// The account, to upload to. Nobody else can claim it until it is released or the process ends.
    package func claim(_ identity: Identity, revision: Revision = Revision()) throws -> Account {
        try Account(key(of: identity), in: self, revision: revision, isExclusive: true)
    }

    /// An identity as it is stored.
    struct Key {
        let server: String
        let address: String
        let name: Int
        let token: Int
    }

    private func key(of identity: Identity) -> Key {
        Key(
            server: identity.server, address: identity.address, name: digest(identity.name),
            token: digest(identity.token ?? ""))
    }

    /// 48 bits tell accounts apart, and are too few to stand for a token.
    func digest(_ text: String) -> Int {
        Int(UInt64(bigEndianBytes: SHA256.digest(Array("\(salt):\(text)".utf8)).prefix(6)))
    }
}
