import WendModel

struct Dawarich: OverlandServer {
    static let profile = ServerProfile(
        title: "Dawarich", route: "/api/v1/overland/batches", addressHint: "the address of its web pages",
        batchSize: 1000, deduplicates: true, measures: [.accuracy, .altitude, .verticalAccuracy, .speed])
    static let tokenHint = "the API key from Dawarich's account settings"

    let sender: OverlandSender

    func quirks(at _: Instant) -> [Quirk] { [.hidesVaguePoints(Self.profile.title)] }

    func cause(ofStatus status: Int) -> Diagnostic? {
        switch status {
        case 401: Diagnostic("the API key is wrong, or the account is inactive or full", remedy: Self.wrongToken.remedy)
        case 402: Diagnostic("the account's subscription is unpaid", remedy: "renew it")
        default: nil
        }
    }
}
