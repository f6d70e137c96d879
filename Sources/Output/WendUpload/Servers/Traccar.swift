import WendIO
import WendModel
import WendNetwork
import WendSyntax

/// Traccar's OsmAnd protocol. The device's identifier is its only secret.
struct Traccar: Server {
    let profile = ServerProfile(
        title: "Traccar", route: "/", addressHint: "the OsmAnd port, usually 5055, and not the web port 8082",
        batchSize: 1, deduplicates: false, measures: [.accuracy, .altitude, .speed, .course])

    /// Traccar takes an older fix for one with a GPS week rollover. A day is spare, for an upload that takes long.
    private static let greatestAge = TimeSpan.days(1024 * 7 - 90 - 1)
    /// It drops a point that lies further in the future.
    private static let greatestLead = TimeSpan.hours(24)
    private static let knotsPerMetreASecond = 3600.0 / 1852

    private let identifier: String
    private let encodedIdentifier: String

    init(_ login: Login) throws {
        guard let identifier = login.device ?? login.secret?.revealed else {
            throw profile.needs("the identifier of a device", remedy: "put it in WEND_TOKEN, or give --device-id")
        }
        self.identifier = identifier
        encodedIdentifier = identifier.asQueryValue
    }

    var account: (name: String, token: Secret?) { (identifier, nil) }
    var secrets: [String] { [identifier, encodedIdentifier] }

    func quirks(at now: Instant) -> [Quirk] {
        let oldest = now - Self.greatestAge
        let newest = now + Self.greatestLead
        let firstSafeDate = LocalTime(oldest, offset: .utc).date.advanced(by: 2)
        let movesOldPoints = Quirk(withholds: true) { point, _ in
            point.time < oldest
        } warning: {
            Diagnostic(
                "Traccar moves points older than 19.4 years forward by 1,024 weeks, so \($0) will not be sent",
                remedy: "--since \(firstSafeDate) leaves them out without this warning")
        }
        let dropsFuturePoints = Quirk(withholds: true) { point, _ in
            point.time > newest
        } warning: {
            Diagnostic(
                "Traccar silently drops points more than a day in the future, so \($0) will not be sent",
                remedy: "--until today leaves them out without this warning")
        }
        return [movesOldPoints, dropsFuturePoints]
    }

    /// The values go in the body, which stays out of a proxy's log.
    func request(for points: ArraySlice<Point>) -> Request {
        let request = Request(target: profile.route, headers: ["Content-Type: application/x-www-form-urlencoded"])
        if let point = points.first { encode(point, to: request.body) }
        return request
    }

    /// The body is empty, or a command that was waiting for the device.
    func confirms(_ reply: Reply) -> Bool { !reply.isWebPage }

    func cause(ofStatus status: Int) -> Diagnostic? {
        switch status {
        case 400:
            Diagnostic("the device is unknown", remedy: "add it in Traccar, and give its identifier, not its name")
        case 200, 404, 405:
            Diagnostic("this looks like the web port or a login page", remedy: "give \(profile.addressHint)")
        default: nil
        }
    }

    private func encode(_ point: Point, to body: ByteBuffer) {
        func append(_ name: StaticString, _ value: Double?) {
            guard let value else { return }
            body.append(name)
            body.append(decimal: value)
        }
        body.append("id=")
        body.append(verbatim: encodedIdentifier)
        body.append("&lat=")
        body.append(degreesE7: point.position.latitudeE7)
        body.append("&lon=")
        body.append(degreesE7: point.position.longitudeE7)
        // From 2038 on, Traccar reads the number as milliseconds.
        body.append("&timestamp=")
        body.append(integer: point.time.seconds < Int32.max ? point.time.seconds : point.time.milliseconds)
        append("&accuracy=", point.accuracy)
        append("&altitude=", point.altitude)
        append("&speed=", point.speed.map { $0 * Self.knotsPerMetreASecond })
        append("&bearing=", point.course)
    }
}
