import WendHTTP
import WendIO
import WendModel
import WendSyntax

/// A whole request, as a route sees it.
struct RouteRequest {
    let head: HTTPRequest
    let body: RequestBody

    var query: Parameters { Parameters(texts: head.query) }
    /// Whether the reply may tell of private places.
    var revealsPrivatePlaces: Bool { head.query["reveal"] == "1" }
    var units: Units { head.query["units"].flatMap(Units.init) ?? .metric }

    /// The members of the JSON object in the body. One that is `false` or `null` counts as left out.
    func members(among known: [String]) throws -> Parameters {
        let notAnObject = Diagnostic.usage("the body is not a JSON object", remedy: #"such as {"key": "text"}"#)
        var members = Parameters()
        var cursor = JSONCursor(body.bytes.paddedView)
        guard cursor.peek() == ascii("{"), body.bytes.view.isUTF8 else { throw notAnObject }
        do {
            try cursor.forEachMember { json, name in
                let key = name.string
                guard known.contains(key) else { throw Diagnostic.unknown("key", key, among: known) }
                switch json.peek() {
                case ascii("["), ascii("{"): throw Diagnostic.usage("\(key) takes no array or object")
                case ascii("t"): members.flags.insert(key)
                default: members.texts[key] = try json.textOrDigits()?.string
                }
            }
        } catch is SyntaxFault {
            throw notAnObject
        }
        guard cursor.peek() == 0, cursor.isAtEnd else { throw notAnObject }
        return members
    }
}
