import WendModel

extension OverlandServer {
    static func geoPulse(_ login: Login) throws -> Self {
        // It saves a batch point by point, so smaller ones keep clear of a proxy's time limit.
        let profile = ServerProfile(
            title: "GeoPulse", route: "/api/overland", addressHint: "the address of its web pages",
            batchSize: 500, deduplicates: true, measures: [.accuracy, .altitude, .speed])
        var server = try Self(
            profile, login: login, tokenHint: "the token of a GPS source of type Overland in GeoPulse")
        let mayNeedAccuracy = Quirk { point, _ in
            point.accuracy == nil
        } warning: {
            Diagnostic(
                "if the source's accuracy filter is on, GeoPulse silently drops \($0) without an accuracy",
                remedy: "--assume-accuracy 20m gives them one")
        }
        let inventsZeros = Quirk { point, _ in
            point.speed == nil || point.altitude == nil
        } warning: {
            Diagnostic("GeoPulse will store 0 for the unknown speed or altitude of \($0)")
        }
        // It extends its timeline only from the latest stay on, and checks geofences for a point of any age.
        let takesHistoryAsLive = Quirk { _, _ in
            true
        } warning: {
            Diagnostic(
                "GeoPulse takes \($0) as live: old ones can trigger geofence notifications, and appear in its "
                    + "timeline only once that is regenerated",
                remedy: "switch off geofence rules first; afterwards use Regenerate Timeline in Timeline Preferences")
        }
        server.quirks = [takesHistoryAsLive, mayNeedAccuracy, inventsZeros, .keepsOnePointAnInstant(profile.title)]
        return server
    }
}
