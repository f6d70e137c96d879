import WendActions
import WendModel
import WendStore
import WendUpload

/// The options of `upload`, apart from those for reading.
struct UploadOptions {
    private(set) var ledger: String?
    private(set) var isDryRun = false
    private(set) var isConfirmed = false
    private(set) var assumedAccuracy: Double?
    private(set) var revision = Ledger.Revision()
    private(set) var connection = ConnectionOptions()
    private(set) var batchSize: Int?
    private var kind: ServerKind?
    private var tokenFile: String?
    private var login = Login()

    static var groups: [OptionGroup<Self>] {
        let connection = ConnectionOptions.group(exampleURL: "https://timeline.example")
        return [serverOptions, connection.kept(in: \.connection), sendingOptions, ledgerOptions]
    }

    /// A dry run does without a login. `loginProblem` then says what is missing.
    func destination(in console: Console) throws -> (destination: Destination, loginProblem: Diagnostic?) {
        guard let kind else {
            throw Diagnostic.usage("no --server is named", remedy: Self.serverNames)
        }
        guard let address = try connection.address() else { throw Upload.usageError("no --url is given") }
        var login = login
        login.secret = try tokenFile.map(Secret.init(contentsOf:)) ?? Secret(console.environment["WEND_TOKEN"] ?? "")
        do {
            return (try Destination(kind, at: address, login: login), nil)
        } catch var loginProblem as Diagnostic where isDryRun {
            loginProblem.problemMessage =
                "\(loginProblem.problemMessage), so this dry run cannot tell what was sent before"
            return (
                try Destination(kind, at: address, login: Login(secret: Secret("-"), user: "-", device: "-")),
                loginProblem
            )
        }
    }

    private static var serverNames: String { ServerKind.allCases.map(\.rawValue).listed(with: "or") }

    private static var serverOptions: OptionGroup<Self> {
        OptionGroup(
            "The server",
            [
                .choice("server", "NAME", help: "\(serverNames).") { $0.kind = $1 as ServerKind },
                Option("token-file", .path("FILE"), help: "Read the secret from this file instead of WEND_TOKEN.") {
                    $0.tokenFile = $1
                },
                Option("user", .text("NAME"), help: "Your name on the server. The Recorder needs it.") {
                    $0.login.user = $1
                },
                Option("device-id", .text("NAME"), help: "The device on the server. The Recorder and Traccar need it.")
                {
                    $0.login.device = $1
                },
            ])
    }

    private static var sendingOptions: OptionGroup<Self> {
        OptionGroup(
            "Sending",
            [
                .yes { $0.isConfirmed = true },
                .flag("dry-run", help: "Only say what would be sent.") { $0.isDryRun = true },
                Option(
                    "assume-accuracy", .text("DISTANCE"), help: "For points without one, such as 20m. Reitti needs it."
                ) {
                    $0.assumedAccuracy = try $1.asDistance()
                },
                Option("batch-size", .text("N"), help: "At most N points a request. Default: up to 1,000.") {
                    $0.batchSize = try $1.asCount()
                },
            ])
    }

    private static var ledgerOptions: OptionGroup<Self> {
        OptionGroup(
            "The ledger",
            [
                Option("ledger", .path("FILE"), help: "What was sent. Default: ~/.local/state/wend/uploads.sqlite.") {
                    $0.ledger = $1
                },
                .choice("uncertain", help: "Settle the points that were sent without an answer.") {
                    $0.revision.settlement = $1 as Ledger.Revision.Settlement
                },
                .flag("same-account", help: "Only the token or the address has changed: keep what the ledger knows.") {
                    $0.revision.adoptsPredecessor = true
                },
                .flag("start-over", help: "Forget all that this account was sent, for a server that was emptied.") {
                    $0.revision.startsOver = true
                },
            ])
    }
}
