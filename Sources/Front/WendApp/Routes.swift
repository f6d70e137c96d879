import WendHTTP
import WendModel
import WendSyntax

struct Route: Sendable {
    let method: String
    /// Whether the body may be of any size, as a file to import is.
    var takesAnySize = false
    let answer: @Sendable (RouteRequest) throws -> HTTPResponse

    static func get(_ answer: @escaping @Sendable (RouteRequest) throws -> any JSONConvertible) -> Route {
        Route(method: "GET") { HTTPResponse(json: try answer($0).json) }
    }

    static func post(
        takesAnySize: Bool = false, _ answer: @escaping @Sendable (RouteRequest) throws -> any JSONConvertible
    )
        -> Route
    {
        Route(method: "POST", takesAnySize: takesAnySize) { HTTPResponse(json: try answer($0).json) }
    }
}

/// Every address that the server has. Those under `/api/` are promised to scripts; the others are the page's own, and
/// Templates/app/api.js describes them.
struct Routes: Sendable {
    private let byPath: [String: Route]

    init(session: HistorySession, tiles: TileSource, streets: AppStreets, outputs: any OutputKeeper, units: Units?) {
        let status = Route.get { _ in
            session.status().json.adding(["units": units?.rawValue, "tiles": tiles, "streets": streets])
        }
        let groups = [
            Self.outputs(of: session, keeper: outputs),
            PageFiles.routes, tiles.routes, streets.routes, Self.reports(of: session), Self.views(of: session),
            Self.changes(of: session, keeper: outputs), ["/app/status": status],
            Self.logs(of: session, streets: streets),
            ShownPhotos.routes(of: session),
        ]
        byPath = Dictionary(uniqueKeysWithValues: groups.joined().map { ($0.key, $0.value) })
    }

    func route(for request: HTTPRequest) throws -> Route {
        guard let route = byPath[request.path] else {
            throw Refusal(status: .notFound, problem: Diagnostic("there is nothing at this address"))
        }
        guard route.method == request.method else {
            throw Refusal(status: .methodNotAllowed, problem: Diagnostic("this address takes only \(route.method)"))
        }
        return route
    }
}
