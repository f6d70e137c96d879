import WendModel

struct Reitti: OverlandServer {
    static let profile = ServerProfile(
        title: "Reitti", route: "/api/v1/ingest/overland", addressHint: "the address of its web pages",
        batchSize: 1000, deduplicates: true, measures: [.accuracy, .altitude])
    static let tokenHint = "an API token that is attached to a device in Reitti's settings"

    let sender: OverlandSender

    func quirks(at _: Instant) -> [Quirk] {
        let needsAccuracy = Quirk(withholds: true) { point, _ in
            point.accuracy == nil
        } warning: {
            Diagnostic(
                "Reitti silently drops points without an accuracy, so \($0) will not be sent",
                remedy: "--assume-accuracy 20m gives them one")
        }
        return [needsAccuracy, .hidesVaguePoints(Self.profile.title), .keepsOnePointAnInstant(Self.profile.title)]
    }

    func cause(ofStatus status: Int) -> Diagnostic? {
        switch status {
        case 401: Self.wrongToken
        case 500: Diagnostic("the token may not be attached to a device", remedy: "attach it in Reitti's settings")
        default: nil
        }
    }
}
