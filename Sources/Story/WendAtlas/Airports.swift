import WendModel

/// Airports as discs of 1 to 3 km, which grow with the length and number of their runways.
struct Airports: Sendable {
    /// Metres. The builder in Tools/atlas gives no airport a larger radius.
    private static let largestRadius = 3_000.0

    private static let laterCodes = ["EAP": "BSL", "MLH": "BSL", "FRU": "BSZ", "KIV": "RMO", "TSE": "NQZ"]
    /// The atlas leaves out closed airports, whose grounds are now something else. These are from OurAirports.
    private static let closed = [
        "TXL": ("Berlin-Tegel Airport", 52.5597, 13.2877), "SXF": ("Berlin-Schönefeld Airport", 52.38, 13.5225),
        "THF": ("Berlin Tempelhof Airport", 52.473, 13.4039), "FBU": ("Oslo Fornebu Airport", 59.8958, 10.6172),
        "MJV": ("San Javier Airport", 37.775, -0.8124), "SDV": ("Sde Dov Airport", 32.1147, 34.7822),
        "ETH": ("Eilat Airport", 29.5599, 34.9596), "REP": ("Siem Reap International Airport", 13.4116, 103.813),
        "PNH": ("Phnom Penh International Airport", 11.5466, 104.844),
    ]

    let points: PointRows
    private let codes: TextColumn
    private let names: TextColumn

    init(file: Blob) {
        points = PointRows(file[section: 0])
        codes = TextColumn(file[section: 1], texts: file[section: 3])
        names = TextColumn(file[section: 2], texts: file[section: 3])
    }

    /// Old flights may name an airport that has since got another code or closed.
    func airport(coded code: String) -> Airport? {
        guard let index = codes.firstIndex(of: Self.laterCodes[code] ?? code),
            let position = points.point(at: index).position
        else {
            guard let (name, latitude, longitude) = Self.closed[code] else { return nil }
            return Position(latitude: latitude, longitude: longitude).map {
                Airport(code: code, name: name, position: $0)
            }
        }
        return Airport(code: code, name: names[index], position: position)
    }

    func airport(at vicinity: Vicinity) -> Airport? {
        var best: PointRows.Neighbour?
        points.forEach(within: Self.largestRadius, of: vicinity) { airport in
            if airport.metres / airport.radius <= best.map({ $0.metres / $0.radius }) ?? 1 { best = airport }
        }
        guard let best, let position = best.point.position else { return nil }
        return Airport(code: codes[best.index], name: names[best.index], position: position)
    }
}
