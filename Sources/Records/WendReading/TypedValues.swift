import WendCleaning
import WendIO
import WendModel
import WendPlatform
import WendSyntax

extension ZoneChoice {
    /// `local`, an IANA name, or an offset such as `+05:30`.
    package init(_ text: String, geography: any Geography) throws {
        if text.lowercased() == "local" {
            self = .local
        } else if let zone = geography.zone(named: text) ?? Self.offset(text).map(Zone.init(fixed:)) {
            self = .fixed(zone)
        } else {
            throw Diagnostic.usage(
                "unknown time zone '\(text)'", remedy: "local, UTC, a name such as Europe/Berlin, or +05:30")
        }
    }

    private static func offset(_ text: String) -> UTCOffset? {
        text.uppercased().withByteView { UTCOffset($0.hasPrefix("UTC") ? $0.part(from: 3) : $0) }
    }
}

extension TypedTime {
    /// Such as `2024-03-14 15:00`, or with a zone `2024-03-14T14:00:00Z`.
    package init(_ text: String) throws {
        guard let stamp = text.withByteView({ Timestamp(iso: $0.trimmed) }) else {
            throw Diagnostic.usage("'\(text)' is not a time", remedy: #""2024-03-14 15:00", or 2024-03-14T14:00:00Z"#)
        }
        self = stamp.isFloating ? .clock(stamp.instant) : .instant(stamp.instant)
    }
}

extension Period.Limit {
    /// A year, month or date, `today`, `yesterday`, a count of days ago such as `7d`, or a time. A year or month
    /// stands for its last day if `isEnd`, else its first. Without `today`, only absolute forms are known.
    package init(_ text: String, isEnd: Bool, today: CalendarDate?, zone: ZoneChoice) throws {
        if let date = Self.date(text.lowercased(), isEnd: isEnd, today: today) {
            self = .date(date)
            return
        }
        switch try? TypedTime(text) {
        case .clock(let reading):
            self =
                if case .fixed(let zone) = zone { .instant(zone.localTime(showing: reading).instant) } else {
                    .clock(reading)
                }
        case .instant(let instant): self = .instant(instant)
        case nil:
            throw Diagnostic.usage(
                "'\(text)' is not a date",
                remedy: #"2024, 2024-03, 2024-03-01, today, yesterday, 7d, "2024-03-01 15:00" or 2024-03-01T08:00:00Z"#)
        }
    }

    private static func date(_ text: String, isEnd: Bool, today: CalendarDate?) -> CalendarDate? {
        let daysAgo =
            ["today": 0, "yesterday": 1][text] ?? (text.hasSuffix("d") ? UInt16(text.dropLast()).map(Int.init) : nil)
        if let daysAgo { return today?.advanced(by: -daysAgo) }
        let words = text.split(separator: "-", omittingEmptySubsequences: false)
        let numbers = words.compactMap { Int($0) }
        guard numbers.count == words.count, words[0].count == 4, numbers.count <= 3 else { return nil }
        let month = numbers.dropFirst().first ?? (isEnd ? 12 : 1)
        let day = numbers.dropFirst(2).first ?? (isEnd ? CalendarDate.length(ofMonth: month, in: numbers[0]) : 1)
        return CalendarDate(year: numbers[0], month: month, day: day)
    }
}

extension Period {
    /// `START..END`, each a time or a whole date, month or year. One date, month or year alone is all of it.
    package init(span text: String) throws {
        let ends = text.split(separator: /\.{2,3}/, omittingEmptySubsequences: false).map { String($0).trimmed() }
        self.init(
            since: try Limit(ends[0], isEnd: false, today: nil, zone: .local),
            until: try Limit(ends[ends.count - 1], isEnd: true, today: nil, zone: .local))
        if ends.count == 1, case .date = since { return }
        guard ends.count == 2 else {
            throw Diagnostic.usage(
                "'\(text)' is not START..END",
                remedy: #"2024-02-10..2024-02-17, or "2024-02-10 09:00..2024-02-10 17:30""#)
        }
    }

    package init(since: String?, until: String?, today: CalendarDate?, zone: ZoneChoice) throws {
        self.init(
            since: try since.map { try Limit($0, isEnd: false, today: today, zone: zone) },
            until: try until.map { try Limit($0, isEnd: true, today: today, zone: zone) })
        switch (self.since, self.until) {
        case (.date(let first), .date(let last)) where first > last: break
        case (.instant(let first), .instant(let last)) where first > last: break
        case (.clock(let first), .clock(let last)) where first > last: break
        default: return
        }
        throw Diagnostic.usage("\(.since) \(since ?? "") is after \(.until) \(until ?? "")", remedy: "swap them")
    }
}
