import WendHTTP

/// The apps that can send to wend.
package enum PhoneApp: String, CaseIterable, Sendable {
    case owntracks, overland, gpslogger, traccar

    package var title: String {
        switch self {
        case .owntracks: "OwnTracks"
        case .overland: "Overland"
        case .gpslogger: "GPSLogger"
        case .traccar: "Traccar Client"
        }
    }

    /// The reply after which the app takes a message off its queue.
    var acknowledgement: HTTPResponse {
        switch self {
        case .owntracks: HTTPResponse(type: "application/json", text: "[]")
        case .overland: HTTPResponse(type: "application/json", text: #"{"result":"ok"}"#)
        case .gpslogger, .traccar: HTTPResponse()
        }
    }
}
