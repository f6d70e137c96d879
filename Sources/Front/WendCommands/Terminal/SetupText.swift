import WendReceiver

/// How to set up each app on a phone: what to do, a link and its QR code.
struct SetupText {
    let setup: DeviceSetup
    let apps: [PhoneApp]
    let setsColours: Bool

    func lines() throws -> [String] {
        try apps.flatMap { app in
            try ["\(app.title): \(Self.advice(for: app))", setup.link(for: app)]
                + QRCode(setup.codeText(for: app)).lines(setsColours: setsColours) + [""]
        }
    }

    private static func advice(for app: PhoneApp) -> String {
        switch app {
        case .owntracks: "allow configuration by links in its settings, then scan this with the camera."
        case .overland: "scan this with the camera."
        case .gpslogger: "start the receiver, then scan this with the camera."
        case .traccar: "scan this in the app. Before version 10, type the address below as the server."
        }
    }
}
