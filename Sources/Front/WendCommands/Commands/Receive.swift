import WendActions
import WendHTTP
import WendIO
import WendModel
import WendNetwork
import WendPlatform
import WendReceiver
import WendStore
import WendSyntax
import WendUpload

struct Receive: Command {
    private static let defaultPort: UInt16 = 8040
    /// In bytes. A device's name goes into links, which must fit a QR code.
    private static let longestName = 64
    /// These are set aside for examples and tests. A computer that has such an address is in a virtual network.
    private static let unroutedRanges = ["192.0.2.", "198.51.100.", "203.0.113.", "198.18.", "198.19."]

    static let page = CommandPage(
        name: "receive", usage: "ARCHIVE", summary: "Take live points from phone apps",
        details: """
            OwnTracks, Overland, GPSLogger and Traccar Client can send to it. Add a device first, and scan the \
            code for its app. Then it serves until Ctrl-C, while other commands work on the archive.
            A phone is told that a point has arrived only once it is on the disk. Nothing of the history is \
            served. `wend imports` shows when each device last reported.
            """,
        examples: [
            "Set up a phone": "wend receive history.wend --add-device phone",
            "Receive in a home network": "wend receive history.wend --listen 0.0.0.0:8040",
            "A phone that sends through a proxy":
                "wend receive history.wend --add-device phone --url https://track.example",
        ])

    private var listen: ListenAddress?
    private var certificatePath: String?
    private var keyPath: String?
    private var deviceToAdd: String?
    private var deviceToRemove: String?
    private var phoneAddress: String?
    private var allowsHTTP = false
    private var app: PhoneApp?
    private var reporting = ReportingOptions()

    static var options: [OptionGroup<Self>] {
        let serving = OptionGroup<Self>(
            "Serving",
            [
                Option(
                    "listen", .text("HOST:PORT"),
                    help: "Default: 127.0.0.1:\(defaultPort). 0.0.0.0 is every network, and port 0 takes a free one."
                ) { $0.listen = try ListenAddress($1) },
                Option("cert", .path("FILE"), help: "Serve HTTPS with this certificate chain, in PEM.") {
                    $0.certificatePath = $1
                },
                Option("key", .path("FILE"), help: "The certificate's private key, in PEM.") { $0.keyPath = $1 },
            ])
        let devices = OptionGroup<Self>(
            "Devices",
            [
                Option("add-device", .text("NAME"), help: "Make a secret for a phone, and print how to set it up.") {
                    $0.deviceToAdd = $1
                },
                Option(
                    "url", .text("URL"),
                    help: "Where that phone reaches the receiver. Default: this computer in its network."
                ) { $0.phoneAddress = $1 },
                .flag("allow-http", help: "Allow plain HTTP to an address that is not private.") {
                    $0.allowsHTTP = true
                },
                .choice("app", "APP", help: "Only this app's set-up: owntracks, overland, gpslogger or traccar.") {
                    $0.app = $1 as PhoneApp
                },
                Option("remove-device", .text("NAME"), help: "Withdraw a phone's secret, at once. Its points stay.") {
                    $0.deviceToRemove = $1
                },
            ])
        return [serving, devices, ReportingOptions.group.kept(in: \.reporting)]
    }

    func run(_ operands: [String], in console: Console) throws {
        let path = try Self.archivePath(in: operands)
        guard (certificatePath == nil) == (keyPath == nil) else {
            throw Self.usageError("--cert and --key go together")
        }
        guard deviceToAdd != nil || (phoneAddress == nil && app == nil && !allowsHTTP) else {
            throw Self.usageError("--allow-http, --url and --app go with --add-device")
        }
        switch (deviceToAdd, deviceToRemove) {
        case (nil, nil): try serve(path, in: console)
        case (let name?, nil): try add(name, to: path, in: console)
        case (nil, let name?):
            try Archive(path: path).removeSender(named: name)
            try reporting.conclude(
                json: JSONValue(["removed": name]), summary: ["\(name) can no longer send. Its points stay."],
                in: console)
        case (_?, _?): throw Self.usageError("give --add-device or --remove-device, not both")
        }
    }

    private var scheme: String { certificatePath == nil ? "http://" : "https://" }

    // MARK: Serving

    private func serve(_ path: String, in console: Console) throws {
        // Each message is one write to standard error, which any thread may make.
        nonisolated(unsafe) let shared = console
        let limits = ReceiverLimits()
        let upkeep: @Sendable (Archive) -> Void = { KeptTimeline.update(in: $0) }
        // Not the console's clock, which only counts on from the start: a computer that has just booted may correct its
        // time afterwards.
        let receiver = try Receiver(archive: path, limits: limits, clock: { Instant(Date()) }, upkeep: upkeep) {
            [reporting] event in
            switch event {
            case .news(let line): if !reporting.isQuiet { shared.tell([line]) }
            case .trouble(let line): shared.tell(["warning: " + line])
            }
        }
        let identity = try certificatePath.map { try TLSIdentity(certificatePath: $0, keyPath: keyPath ?? $0) }
        let socket = try ListeningSocket(at: listen ?? ListenAddress(port: Self.defaultPort))
        let server = try HTTPServer(on: socket, limits: limits.server, identity: identity, handler: receiver.exchange)
        // The server stops when this returns, and waits for what is being stored.
        try withExtendedLifetime(server) {
            try ProcessSetup.waitForStopSignal {
                try console.print(["\(scheme)\(socket.address)"])
                let warnings =
                    [Self.warning(forListeningAt: socket.address, hasTLS: identity != nil)]
                    + receiver.senders.map {
                        Self.warning(for: $0.name, sendingTo: $0.address, listeningAt: socket.address)
                    }
                for case let warning? in warnings { console.warn(of: warning) }
                if receiver.senders.isEmpty {
                    console.warn(of: Diagnostic("no device can send yet", remedy: "--add-device NAME"))
                }
                if !reporting.isQuiet { console.tell(["Receiving into \(path). Ctrl-C stops it."]) }
            }
        }
    }

    static func warning(forListeningAt address: ListenAddress, hasTLS: Bool) -> Diagnostic? {
        guard !address.isLoopback, !hasTLS else { return nil }
        return Diagnostic(
            "without TLS, others in the network can read the positions and secrets that phones send",
            remedy: "outside a network that you trust, add --cert and --key, or listen on 127.0.0.1 behind a proxy")
    }

    /// An https address may be that of a proxy on this computer, unless it has the receiver's own port.
    static func warning(for device: String, sendingTo url: String, listeningAt own: ListenAddress) -> Diagnostic? {
        guard own.isLoopback, let address = try? ServerAddress(url, allowsHTTP: true) else { return nil }
        let target = ListenAddress(of: address)
        guard !target.isLoopback, !address.isEncrypted || target.port == own.port else { return nil }
        return Diagnostic(
            "\(device) sends to \(url), but only this computer can reach \(own)",
            remedy: "add --listen 0.0.0.0:\(target.port), unless a proxy passes its requests on")
    }

    // MARK: Adding a device

    private func add(_ name: String, to path: String, in console: Console) throws {
        guard !name.isEmpty, name == name.onOneLine, name == name.printable, name.utf8.count <= Self.longestName else {
            throw Diagnostic.usage(
                "a device's name must be one line of up to \(Self.longestName) bytes, without spaces at its ends",
                remedy: "such as --add-device phone")
        }
        let address = try phoneAddress.map { try ServerAddress($0, allowsHTTP: allowsHTTP) } ?? addressInNetwork()
        let secret = Secret().text
        let setup = DeviceSetup(address: address.url, name: name, secret: secret)
        let apps = app.map { [$0] } ?? PhoneApp.allCases
        // A secret is shown only once, so all that can fail comes before it is stored.
        let text = SetupText(setup: setup, apps: apps, setsColours: (console.output as? File)?.isTerminal == true)
        let codes = try text.lines()
        try Archive(path: path, creating: true)
            .addSender(named: name, secret: secret, address: address.url, at: console.now.instant)
        if phoneAddress == nil, ListenAddress(of: address).isLoopback {
            console.warn(
                of: Diagnostic(
                    "no phone can reach \(address.url), which is this computer's own address",
                    remedy: "remove the device, and add it in a network or with --url"))
        }
        guard !reporting.isJSON else {
            let links = Dictionary(uniqueKeysWithValues: apps.map { ($0.rawValue, setup.link(for: $0)) })
            let notes = text.iPhoneLimit.map { [$0] }
            return try console.print(
                JSONValue(["device": name, "secret": secret, "url": setup.url, "links": links, "notes": notes]).pretty)
        }
        try console.print(codes.map { $0 + "\n" }.joined())
        try console.print(["The address of \(name), for any app. It is a secret, and is shown only now:", setup.url])
        if !reporting.isQuiet, phoneAddress == nil { console.tell(nextSteps(for: path)) }
    }

    private var listenForPhone: ListenAddress { listen ?? ListenAddress(host: "0.0.0.0", port: Self.defaultPort) }

    private func addressInNetwork() throws -> ServerAddress {
        var address = listenForPhone
        guard address.port != 0 else {
            throw Diagnostic.usage("a phone needs a port that stays the same", remedy: "name one, or give --url")
        }
        if address.isWildcard { address.host = NetworkInterface.all().bestHost() ?? ListeningSocket.host }
        let isUnrouted = Self.unroutedRanges.contains { address.host.hasPrefix($0) }
        return try ServerAddress("\(scheme)\(address)", allowsHTTP: allowsHTTP || isUnrouted)
    }

    private func nextSteps(for path: String) -> [String] {
        let tls = certificatePath.map { ["--cert", $0, "--key", keyPath ?? $0] } ?? []
        let command = (["wend", "receive", path, "--listen", "\(listenForPhone)"] + tls).map(\.asShellWord)
        return [
            "", "Start receiving with: " + command.joined(separator: " "),
            "If the phone reaches this computer at another address, remove the device and add it with --url.",
        ]
    }
}

extension ListenAddress {
    fileprivate init(of address: ServerAddress) {
        self.init(host: address.host, port: address.port ?? (address.isEncrypted ? 443 : 80))
    }
}
