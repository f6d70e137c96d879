import WendReading
import WendSyntax
import WendUpload

/// An upload in words and in JSON.
struct UploadReport {
    let reading: Report
    let plan: UploadPlan
    let destination: Destination
    var outcome = Uploader.Outcome()

    private var remaining: Int { plan.count - outcome.accepted - outcome.uncertain }

    func proposal(verb: String) -> [String] {
        var lines = reading.readingSummary
        if plan.alreadySent > 0 { lines.append("Accepted in earlier runs: \(plan.alreadySent.counted("point")).") }
        if plan.revision.startsOver { lines.append("The ledger forgets all that this account was sent before.") }
        guard let dates = plan.dates else { return lines + ["Nothing to send to \(destination.title)."] }
        if !plan.lostMeasures.isEmpty {
            lines.append("Values that the server does not keep: \(plan.lostMeasures.tally).")
        }
        return lines + ["\(verb) \(plan.count.counted("point")) from \(dates.wording) to \(destination.title)."]
    }

    var result: [String] {
        guard outcome.accepted > 0 else { return [] }
        guard outcome.accepted < plan.count else { return ["The server accepted \(plan.count.counted("point"))."] }
        let share = "The server accepted \(outcome.accepted.grouped) of \(plan.count.counted("point"))."
        return [share + (remaining > 0 ? " The next run sends only the rest." : "")]
    }

    var json: JSONValue {
        reading.json.adding([
            "upload": JSONValue([
                "server": destination.kind.rawValue, "url": destination.address.url,
                "already_sent": plan.alreadySent, "planned": plan.count,
                "from": plan.dates?.lowerBound, "until": plan.dates?.upperBound,
                "accepted": outcome.accepted, "uncertain": plan.uncertain + outcome.uncertain, "remaining": remaining,
                "requests": outcome.requests, "error": outcome.failure?.problem,
            ])
        ])
    }
}
