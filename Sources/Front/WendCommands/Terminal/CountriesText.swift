import WendActions
import WendSyntax

/// Days per country as a table and as a CSV.
extension CountryReport {
    var csv: [String] {
        let rows = dates.map {
            $0.flatMap { date in days.countries(on: date).map { "\(date),\($0.country.code),\($0.evidence)" } }
        }
        return ["date,country,source"] + (rows ?? [])
    }

    var lines: [String] {
        guard let dates else { return ["No days to report."] }
        func count(_ days: Int) -> String { "\(days.grouped) \(days == 1 ? "counts" : "count")" }
        let remarks = [
            inferredDayCount > 0 ? "\(count(inferredDayCount)) only as part of an inferred stay" : nil,
            unknownDayCount > 0 ? "\(count(unknownDayCount)) nowhere, for lack of data on the ground" : nil,
        ].compactMap(\.self)
        let known = remarks.isEmpty ? "all with data" : "of which " + remarks.joined(separator: ", and ")
        return [overall, byYear, regions, rollingLines, ["\(dates.wording): \(dates.count.counted("day")), \(known)."]]
            .paragraphs
    }

    private var overall: [String] {
        var table = Table(["Country", "", "days", "first", "last", "regions"], rightAligned: [2])
        for total in totals {
            let regions =
                total.country.regionCount.map { "\(total.regions.count) of \($0)" } ?? String(total.regions.count)
            let ends = [total.dates.first, total.dates.last].compactMap { $0?.description }
            table.add(
                [total.country.name, total.country.code, total.dates.count.grouped] + ends + [
                    total.regions.isEmpty ? "" : regions
                ])
        }
        return totals.isEmpty ? [] : table.lines()
    }

    private var byYear: [String] {
        let years = Set(totals.flatMap { $0.dates.map(\.year) }).sorted()
        guard years.count > 1 else { return [] }
        var table = Table(["By year"] + years.map(String.init), rightAligned: Set(1...years.count))
        for total in totals {
            let counts = Dictionary(total.dates.map { ($0.year, 1) }, uniquingKeysWith: +)
            table.add([total.country.name] + years.map { counts[$0].map(String.init) ?? "·" })
        }
        return table.lines()
    }

    private var regions: [String] {
        let lines = totals.filter { !$0.regions.isEmpty }.flatMap { total in
            total.regions.sorted().joined(separator: ", ").wrapped(to: 74).enumerated().map { index, line in
                "  \(index == 0 ? total.country.code : "  ")  \(line)"
            }
        }
        return lines.isEmpty ? [] : ["Regions seen"] + lines
    }

    private var rollingLines: [String] {
        guard let count = rolling else { return [] }
        let unknown = count.unknownDayCount > 0 ? ", and \(count.unknownDayCount) more without data" : ""
        var verdicts = count.datesOverLimit.prefix(1).map {
            "Over the limit on \(count.datesOverLimit.count.counted("day")), first on \($0)."
        }
        if count.isUndecided {
            verdicts.append(
                "Days without data decide whether the limit was kept: the most is between "
                    + "\(count.peakRange.lowerBound) and \(count.peakRange.upperBound) days.")
        } else if verdicts.isEmpty {
            verdicts = [
                count.unknownBefore.map { "Never over the limit, counting from \($0), before which nothing is known." }
                    ?? "Never over the limit."
            ]
        }
        return [
            "\(count.group.name), at most \(count.rule.limit) days in any \(count.rule.window)",
            "  On \(count.latest.date): \(count.latest.days.counted("day")) used\(unknown).",
            "  Most: \(count.peak.days.counted("day")), on \(count.peak.date).",
        ] + verdicts.map { "  " + $0 }
    }
}
