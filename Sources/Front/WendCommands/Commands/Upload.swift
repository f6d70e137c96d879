import WendModel
import WendNetwork
import WendStore
import WendStory
import WendSyntax
import WendUpload

struct Upload: Command {
    static let page = CommandPage(
        name: "upload", usage: "INPUT... --server NAME --url URL", summary: "Send points to a server of your own",
        details: """
            It says what would go where, and asks. A ledger keeps what each account accepted, so that the next \
            run sends only the rest, or only what is new.
            The secret comes from WEND_TOKEN or --token-file: the token for Dawarich, Reitti and GeoPulse, the \
            password of a proxy in front of the Recorder, or the identifier of a Traccar device.
            """,
        examples: [
            "Your old years to Dawarich":
                "wend upload takeout.zip --server dawarich --url https://timeline.example --token-file key.txt",
            "To an OwnTracks Recorder at home":
                "wend upload Timeline.json --server recorder --url http://nas.local:8083 --user me --device-id phone",
            "What Reitti would get":
                "wend upload tracks --server reitti --url https://reitti.example --assume-accuracy 20m --dry-run",
        ])

    private var reading = ReadingOptions()
    private var upload = UploadOptions()

    static var options: [OptionGroup<Self>] {
        UploadOptions.groups.map { $0.kept(in: \.upload) } + ReadingOptions.groups(in: \.reading)
    }

    func run(_ inputs: [String], in console: Console) throws {
        let options = try reading.resolved(for: inputs, of: Self.self, in: console)
        let (destination, loginProblem) = try upload.destination(in: console)
        if !upload.isDryRun, !upload.isConfirmed {
            try console.requireTerminal(beside: inputs, remedy: "--dry-run to look, then --yes to send")
        }
        let loaded = try Retelling(
            reading: inputs, options: options, audience: Audience(publishing: .server, options: options),
            pipeline: console.pipeline(reading.reporting))
        let account = try account(of: destination, isKnown: loginProblem == nil, in: console)
        let plan = try UploadPlan(
            loaded.history, to: destination, account: account, assumedAccuracy: upload.assumedAccuracy,
            now: console.now.instant)

        var report = loaded.report
        report.unwritable = plan.unwritable
        report.unwritableFields = plan.lostMeasures
        report.warnings += plan.warnings + [loginProblem].compactMap(\.self)
        let summary = UploadReport(reading: report, plan: plan, destination: destination)
        guard upload.isDryRun else { return try send(summary, in: console) }
        try reading.reporting.present(
            report, json: summary.json, lines: summary.proposal(verb: "Would send"), in: console)
    }

    private func account(of destination: Destination, isKnown: Bool, in console: Console) throws -> Ledger.Account {
        let path = try upload.ledger ?? Ledger.defaultPath(in: console.environment)
        guard upload.isDryRun else { return try Ledger(path).claim(destination.identity, revision: upload.revision) }
        guard isKnown else { return try Ledger(peekingAt: nil).account(destination.identity) }
        return try Ledger(peekingAt: path).account(destination.identity, revision: upload.revision)
    }

    private func send(_ report: UploadReport, in console: Console) throws {
        var report = report
        let plan = report.plan
        let reporting = reading.reporting
        let transport = try CurlTransport(to: report.destination.address, settings: upload.connection.settings)
        let asks = !upload.isConfirmed && (plan.count > 0 || plan.revision != Ledger.Revision())
        console.warn(of: report.reading)
        if asks || !(reporting.isQuiet || reporting.isJSON) { console.tell(report.proposal(verb: "To send:")) }
        if asks { try console.confirm(plan.count > 0 ? "Send them?" : "Change the ledger?", else: "nothing was sent") }

        let meter = console.meter(reporting)
        meter?.begin("Sending", total: plan.count, unit: "points")
        let uploader = Uploader(
            plan, transport: transport, retries: upload.connection.retries, batchSize: upload.batchSize
        ) { event in
            switch event {
            case .accepted(let points): meter?.advance(by: points)
            case .waiting(let span, let cause):
                if !reporting.isQuiet { console.tell(["Trying again in \(span.wording): \(cause.problem)."]) }
            }
        }
        report.outcome = uploader.run()
        if reporting.isJSON {
            try console.print(report.json.pretty)
        } else if !reporting.isQuiet || report.outcome.failure != nil {
            console.tell(report.result)
        }
        if let failure = report.outcome.failure { throw failure }
    }
}
