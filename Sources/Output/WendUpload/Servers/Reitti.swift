import WendModel

extension OverlandServer {
    static func reitti(_ login: Login) throws -> Self {
        let profile = ServerProfile(
            title: "Reitti", route: "/api/v1/ingest/overland", addressHint: "the address of its web pages",
            batchSize: 1000, deduplicates: true, measures: [.accuracy, .altitude])
        var server = try Self(
            profile, login: login, tokenHint: "an API token that is attached to a device in Reitti's settings")
        let needsAccuracy = Quirk(withholds: true) { point, _ in
            point.accuracy == nil
        } warning: {
            Diagnostic(
                "Reitti silently drops points without an accuracy, so \($0) will not be sent",
                remedy: "--assume-accuracy 20m gives them one")
        }
        server.quirks = [needsAccuracy, .hidesVaguePoints(profile.title), .keepsOnePointAnInstant(profile.title)]
        server.causes[500] = Diagnostic(
            "the token may not be attached to a device", remedy: "attach it in Reitti's settings")
        return server
    }
}
