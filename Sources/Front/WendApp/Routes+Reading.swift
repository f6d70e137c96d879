import WendActions
import WendCleaning
import WendHTTP
import WendIO
import WendMap
import WendModel
import WendSyntax
import WendTimeline

extension Routes {
    /// What the commands give with `--json`.
    static func reports(of session: HistorySession) -> [String: Route] {
        @Sendable func period(_ request: RouteRequest) throws -> Period {
            try Period(
                since: request.given("since"), until: request.given("until"), today: session.today, zone: session.zone)
        }
        let routes: [String: Route] = [
            "/api/timeline": .get { request in
                let time = try request.given("at").map { try TypedTime($0) }
                guard try time == nil || period(request).isEverything else {
                    throw Diagnostic.usage("give at, or since and until, not both")
                }
                return try TimelineReport(of: session.shown(for: request).during(period(request)), at: time)
            },
            "/api/trips": .get { request in
                let trips = try TripList(of: session.shown(for: request).during(period(request)))
                try trips.requireHome()
                return trips
            },
            "/api/places": .get { try PlaceReport(of: session.shown(for: $0).during(period($0))) },
            // A day in a private place counts for its country too, and the reply names no place.
            "/api/countries": .get {
                try session.shown(revealing: true).countries(during: period($0), today: session.today)
            },
        ]
        return routes.mapValues { route in
            // A script asks once, so its answer must not lack the photos that are still being read.
            Route(method: route.method) { request in
                session.readWaitingPhotos()
                return try route.answer(request)
            }
        }
    }

    /// What the page draws.
    static func views(of session: HistorySession) -> [String: Route] {
        func view(_ answer: @escaping @Sendable (ShownHistory, RouteRequest) throws -> JSONValue) -> Route {
            .get { try answer(session.shown(for: $0), $0) }
        }
        return [
            "/app/day": view { try $0.day($1.query.date("date"), units: $1.units) },
            "/app/points": view { try $0.points(on: $1.query.date("date")) },
            "/app/calendar": view { history, _ in
                JSONValue(["days": try history.days(), "hidden": try history.whollyHiddenDates()])
            },
            "/app/routes": view { try $0.routes(during: $1.query.dates()) },
            "/app/trips": view { history, _ in history.tripList() },
            "/app/places": view { history, _ in JSONValue(["places": history.places().map(history.json(of:))]) },
            "/app/place": view { try $0.place(withKey: $1.query.text("place"), units: $1.units) },
            "/app/countries": .get { _ in try session.shown(revealing: true).countryList(today: session.today) },
            "/app/towns": view { history, _ in history.areaList(.town) },
            "/app/regions": view { history, _ in history.areaList(.region) },
            "/app/review": view { try $0.review(of: $1.given("period"), byWeek: $1.given("by") == "week") },
            "/app/on": view { try $0.days(on: $1.query.required("day", DayOfYear.init(written:))) },
            "/app/region-tile": .get {
                try RegionTile(zoom: $0.query.number("z"), x: $0.query.number("x"), y: $0.query.number("y"))
            },
            "/app/search": view { try $0.search($1.query.text("text")) },
            "/app/near": view { try $0.near($1.query.position(), radius: $1.query.required("radius", metres)) },
            "/app/atlas": .get {
                try AtlasTile(zoom: $0.query.number("z"), x: $0.query.number("x"), y: $0.query.number("y"))
            },
            "/app/explored": Route(method: "GET") { request in
                let text = ByteBuffer()
                try session.shown(for: request).writeExploredCells(to: text, units: request.units)
                return HTTPResponse(jsonText: text)
            },
            "/app/formats": .get { _ in session.formats },
            "/app/export": Route(method: "GET") { request in
                session.readWaitingPhotos()
                let download = try session.export(
                    request.query.dates(), as: request.query.text("format"), zipsDays: request.given("split") == "day",
                    reconciles: request.given("reconcile") == "1", hidesHomes: request.given("homes") == "hide")
                return HTTPResponse(download)
            },
        ]
    }

    static func metres(_ number: String) throws -> Double { try (number + "m").asDistance() }
}

extension RouteRequest {
    /// A value of the query. An empty one, as a form sends it, counts as left out.
    fileprivate func given(_ name: String) -> String? { head.query[name].flatMap { $0.isEmpty ? nil : $0 } }
}

extension Parameters {
    fileprivate func position() throws -> Position {
        guard let latitude = Double(try text("lat")), let longitude = Double(try text("lon")),
            // A map that has been dragged round the world counts on beyond 180°.
            let position = Position(latitude: latitude, longitude: longitude.remainder(dividingBy: 360))
        else { throw Diagnostic.usage("lat and lon are not a position", remedy: "degrees, such as 48.8584 and 2.2945") }
        return position
    }
}
