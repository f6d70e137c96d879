import WendHTTP
import WendModel
import WendStreetSource

// The app. `Gate` checks who asks and `Routes` finds the answer. A `HistorySession` keeps the inputs open, and a
// `ShownHistory` works out what the page shows.

/// The server behind `wend open`.
package final class App: Sendable {
    private let gate: Gate
    private let routes: Routes
    private let securityHeaders: [String: String]

    /// `units` are those that the user asked for on the command line.
    package init(
        session: HistorySession, tiles: TileSource, streets: StreetSource, outputs: any OutputKeeper, units: Units?,
        port: Int
    ) {
        gate = Gate(port: port)
        let streets = AppStreets(of: session, from: streets, keeper: outputs)
        routes = Routes(session: session, tiles: tiles, streets: streets, outputs: outputs, units: units)
        let policy = [
            "default-src 'none'", "script-src 'self'", "style-src 'self'", "connect-src 'self'",
            "img-src 'self' data:" + (tiles.origin.map { " " + $0 } ?? ""), "base-uri 'none'", "form-action 'none'",
            "frame-ancestors 'none'",
        ]
        securityHeaders = [
            "Content-Security-Policy": policy.joined(separator: "; "), "X-Content-Type-Options": "nosniff",
            "Cross-Origin-Resource-Policy": "same-origin", "Cross-Origin-Opener-Policy": "same-origin",
            "Referrer-Policy": "strict-origin",
            // Nothing of the history may end up in the browser's cache on disk.
            "Cache-Control": "no-store",
        ]
    }

    /// The address that the user opens. It holds the key without which nothing of the history is told.
    package var address: String { gate.address }
    /// For a program's arguments, which other users of the computer can read. It works once.
    package var singleUseAddress: String { gate.singleUseAddress }

    package func exchange(for request: HTTPRequest) -> HTTPExchange {
        let exchange = gate.answer(request).map { reply in HTTPExchange { _ in reply } } ?? exchangeWithRoute(request)
        return HTTPExchange(body: exchange.body) { [securityHeaders] failure in
            var response = exchange.respond(failure)
            response.headers.merge(securityHeaders) { own, _ in own }
            return response
        }
    }

    private func exchangeWithRoute(_ request: HTTPRequest) -> HTTPExchange {
        do {
            let route = try routes.route(for: request)
            let body = try RequestBody(isLimited: !route.takesAnySize)
            return HTTPExchange(body: body) { failure in
                do {
                    if let failure { throw failure }
                    return try route.answer(RouteRequest(head: request, body: body))
                } catch {
                    return HTTPResponse(refusing: error)
                }
            }
        } catch {
            return HTTPExchange { _ in HTTPResponse(refusing: error) }
        }
    }
}
