import WendReceiver

/// How to set up each app on a phone: what to do, a link and its QR code.
struct SetupText {
    let setup: DeviceSetup
    let apps: [PhoneApp]
    let setsColours: Bool

    /// Why the code is of no use to OwnTracks on an iPhone, or nil if it is.
    var iPhoneLimit: String? {
        guard setup.isPlainHTTP, apps.contains(.owntracks) else { return nil }
        return "On an iPhone, OwnTracks refuses plain HTTP. Use Overland or Traccar Client there, or an https --url."
    }

    func lines() throws -> [String] {
        try apps.flatMap { app in
            try advice(for: app) + [setup.link(for: app)]
                + QRCode(setup.codeText(for: app)).lines(setsColours: setsColours) + [""]
        }
    }

    private func advice(for app: PhoneApp) -> [String] {
        switch app {
        case .owntracks:
            [
                "\(app.title)\(setup.isPlainHTTP ? ", on Android only" : ""): "
                    + "allow configuration by links in its settings, then scan this with the camera.",
                iPhoneLimit, "Scanning empties its queue, so let it send what it has to its old server first.",
            ].compactMap(\.self)
        case .overland: ["\(app.title): scan this with the camera."]
        case .gpslogger:
            [
                "\(app.title): start the receiver, then scan this with the camera.",
                "It sends the day's log again every hour. A day that ends out of reach stays on the phone, as a CSV file to import.",
            ]
        case .traccar: ["\(app.title): scan this in the app. Before version 10, type the address below as the server."]
        }
    }
}
