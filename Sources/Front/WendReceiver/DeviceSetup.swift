import WendIO
import WendPlatform
import WendSyntax

/// What a phone needs in order to send: its own address, and for each app a link that sets the app up.
package struct DeviceSetup {
    /// What comes before the secret in a path.
    static let pathPrefix = "/in/"
    /// GPSLogger's link only names a file, which the app fetches from below the device's address. It calls the profile
    /// after the file.
    static let profileName = "wend.properties"
    /// OwnTracks' number for sending by HTTP.
    private static let httpMode = 3

    /// With the secret.
    package let url: String
    private let name: String

    /// `address` is the receiver's as the phone reaches it, without a slash at the end.
    package init(address: String, name: String, secret: String) {
        url = address + Self.pathPrefix + secret
        self.name = name
    }

    package func link(for app: PhoneApp) -> String {
        switch app {
        case .owntracks:
            let settings = ByteBuffer()
            JSONValue(["_type": "configuration", "mode": Self.httpMode, "url": url, "auth": false]).write(to: settings)
            return "owntracks:///config?inline=" + Self.escaped(Data(settings.view.string.utf8).base64EncodedString())
        case .overland:
            // The token is no secret. It only lets `PhoneMessage` recognise the app in its OwnTracks mode.
            return "overland://setup?url=\(Self.escaped(url))&token=wend&device_id=\(Self.escaped(name))"
        case .gpslogger: return "gpslogger://properties/\(url)/\(Self.profileName)"
        case .traccar: return "org.traccar.client://config?url=\(Self.escaped(url))&id=\(Self.escaped(name))"
        }
    }

    /// Traccar Client has a scanner of its own, which takes the plain address.
    package func codeText(for app: PhoneApp) -> String {
        app == .traccar ? "\(url)?id=\(Self.escaped(name))" : link(for: app)
    }

    /// The file that GPSLogger's link names. `%TIMEOFFSET` is the one time that tells the phone's offset too.
    var gpsLoggerProfile: String {
        """
        log_customurl_enabled=true
        log_customurl_method=GET
        log_customurl_url=\(url)?lat=%LAT&lon=%LON&timestamp=%TIMESTAMP&timeoffset=%TIMEOFFSET\
        &acc=%ACC&alt=%ALT&spd=%SPD&dir=%DIR&prov=%PROV

        """
    }

    private static func escaped(_ text: String) -> String {
        text.percentEncoded(keeping: "-._~")
    }
}
