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

    /// The device's own address, which ends in its secret.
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
            // With a key left from another server, wend could read none of its messages.
            JSONValue(["_type": "configuration", "mode": Self.httpMode, "url": url, "auth": false, "encryptionKey": ""])
                .write(to: settings)
            return "owntracks:///config?inline=" + Data(settings.view).base64EncodedString().asQueryValue
        case .overland:
            // The token is no secret. It only lets `PhoneMessage` recognise the app in its OwnTracks mode.
            return "overland://setup?url=\(url.asQueryValue)&token=wend&device_id=\(name.asQueryValue)"
        case .gpslogger: return "gpslogger://properties/\(url)/\(Self.profileName)"
        case .traccar: return "org.traccar.client://config?url=\(url.asQueryValue)&id=\(name.asQueryValue)"
        }
    }

    /// Traccar Client has a scanner of its own, which takes the plain address.
    package func codeText(for app: PhoneApp) -> String {
        app == .traccar ? "\(url)?id=\(name.asQueryValue)" : link(for: app)
    }

    /// Whether the phone sends without TLS, which OwnTracks on an iPhone refuses to do.
    package var isPlainHTTP: Bool { url.hasPrefix("http://") }

    /// The file that GPSLogger's link names. `%TIMEOFFSET` is the one time that tells the phone's offset too.
    ///
    /// The app gives up on a point after a few minutes. So it also keeps the day's log as CSV, and sends all of that
    /// every hour, when the date changes and when it is stopped. Plain HTTP goes to a home network, which no mobile
    /// network reaches, so there every request waits for Wi-Fi.
    var gpsLoggerProfile: String {
        """
        log_plain_text=true
        new_file_creation=onceaday
        autosend_enabled=true
        autocustomurl_enabled=true
        autosend_frequency_minutes=60
        autosend_frequency_whenstoppressed=true
        autosend_sendzip=false
        autosend_wifionly=\(isPlainHTTP)
        log_customurl_enabled=true
        log_customurl_method=GET
        log_customurl_url=\(url)?lat=%LAT&lon=%LON&timestamp=%TIMESTAMP&timeoffset=%TIMEOFFSET\
        &acc=%ACC&alt=%ALT&spd=%SPD&dir=%DIR&prov=%PROV

        """
    }
}
