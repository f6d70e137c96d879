import WendModel

/// Something that a server does to certain points without saying so.
struct Quirk {
    /// Whether such points are kept back, because the server would drop or falsify them.
    var withholds = false
    let applies: (_ point: Point, _ previous: Point?) -> Bool
    /// Given such as `12 points`.
    let warning: (String) -> Diagnostic

    /// Metres of accuracy beyond which Dawarich and Reitti hide a point by default.
    private static let worstShownAccuracy = 100

    static func hidesVaguePoints(_ server: String) -> Quirk {
        Quirk { point, _ in
            point.accuracy ?? 0 > Double(worstShownAccuracy)
        } warning: {
            Diagnostic(
                "by default \(server) hides points less accurate than \(worstShownAccuracy) m: \($0)",
                remedy: "--max-accuracy \(worstShownAccuracy)m leaves them out")
        }
    }

    static func keepsOnePointAnInstant(_ server: String) -> Quirk {
        Quirk { point, previous in
            point.time == previous?.time
        } warning: {
            Diagnostic(
                "\(server) keeps one point for each instant, and will drop \($0) with the time of another",
                remedy: "--device NAME or --prefer raw chooses which to send")
        }
    }
}
