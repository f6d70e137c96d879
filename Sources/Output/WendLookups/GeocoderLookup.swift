import WendGeometry
import WendModel
import WendNetwork
import WendPlaces
import WendStore

/// Names from a geocoder: one request for each place that it has not answered for before.
package struct GeocoderLookup {
    /// Metres within which an earlier answer still serves, since a place's centre shifts with each new stay.
    private static let samePlace = 25.0
    /// After this many nonsense replies in a row the server is something else, and gets no more positions.
    private static let mostNonsense = 3

    package let address: ServerAddress
    private let kind: GeocoderKind
    private let cache: GeocoderCache
    private let places: [NamelessPlace]
    /// For each place, nil until there is an answer.
    private var candidates: [[NameCandidate]?]
    private var skippedCount = 0

    package init(_ kind: GeocoderKind, at address: ServerAddress, for places: [NamelessPlace], cache: GeocoderCache)
        throws
    {
        self.address = address.without(route: GeocoderKind.route)
        self.kind = kind
        self.cache = cache
        self.places = places
        let replies = try cache.replies(of: Self.serverKey(kind, self.address))
        let index = PositionIndex(replies.map(\.position))
        candidates = places.map { place in
            index.all(within: Self.samePlace, of: place.position).first.flatMap {
                kind.candidates(in: replies[$0.index].body, around: place.position)
            }
        }
    }

    /// How many positions `ask` would send.
    package var unansweredCount: Int { candidates.count { $0 == nil } }

    /// Each answer is remembered at once, so that the next run goes on where a failed one ended.
    package mutating func ask(_ client: LookupClient, onAnswer: () -> Void) throws {
        let hint = "the address of a \(kind.title) server, without \(GeocoderKind.route)"
        var nonsenseInARow = 0
        for (index, place) in places.enumerated() where candidates[index] == nil {
            let body = try client.body(of: kind.request(for: place.position), addressHint: hint)
            candidates[index] = kind.candidates(in: body, around: place.position)
            onAnswer()
            if candidates[index] != nil {
                nonsenseInARow = 0
                try cache.add(body, at: place.position, of: Self.serverKey(kind, address))
                continue
            }
            skippedCount += 1
            nonsenseInARow += 1
            guard nonsenseInARow < min(Self.mostNonsense, places.count) else {
                throw Diagnostic(
                    "its answers are not those of \(kind.title)", path: address.url, remedy: "give \(hint)")
            }
        }
    }

    package var findings: NameFindings {
        let skipped = Diagnostic(
            "skipped \(skippedCount.counted("place")) for which the answer made no sense", path: address.url,
            remedy: "the next run asks again")
        return NameFindings(
            for: places, among: candidates.map { $0 ?? [] },
            warnings: skippedCount > 0 ? [skipped] : [])
    }

    private static func serverKey(_ kind: GeocoderKind, _ address: ServerAddress) -> String {
        "\(kind.rawValue) \(address.place)"
    }
}
