import WendModel

extension OverlandServer {
    static func dawarich(_ login: Login) throws -> Self {
        let profile = ServerProfile(
            title: "Dawarich", route: "/api/v1/overland/batches", addressHint: "the address of its web pages",
            batchSize: 1000, deduplicates: true, measures: [.accuracy, .altitude, .verticalAccuracy, .speed])
        var server = try Self(profile, login: login, tokenHint: "the API key from Dawarich's account settings")
        server.quirks = [.hidesVaguePoints(profile.title)]
        server.causes[401]?.problemMessage = "the API key is wrong, or the account is inactive or full"
        server.causes[402] = Diagnostic("the account's subscription is unpaid", remedy: "renew it")
        return server
    }
}
