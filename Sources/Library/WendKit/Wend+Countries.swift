import WendActions
import WendAtlas
import WendLite
import WendModel
import WendReading
import WendTimeline

extension Wend {
    /// Counts the days in each country, and with a `limit` also those within its rolling window.
    ///
    /// The silent days of an inferred stay count unless `countsSilentDays` is off, and other dates without evidence
    /// count nowhere. Days in a private place count, since the result holds no position.
    public func countryDays(
        of sources: [HistorySource], limit: DayLimit? = nil, countsSilentDays: Bool = true,
        options: ReadOptions = ReadOptions()
    )
        throws -> (days: CountryDays, report: Report)
    {
        try converter.call(on: sources, options: options.inferring(countsSilentDays)) { call in
            let countries = try CountryReport(
                of: call.inputs, rolling: limit.map { ($0.group, $0.rule) },
                today: call.options.reading.zone.date(at: call.now),
                options: call.options, pipeline: call.pipeline)
            try Cancellation.check()
            return (CountryDays(countries), countries.report.forLibrary)
        }
    }

    /// How many days may be spent in some countries within a window that moves on day by day.
    public struct DayLimit: Sendable {
        fileprivate let group: CountryGroup
        fileprivate let rule: RollingCount.Rule

        /// 90 days in any 180, in the countries that were in the Schengen area on each date.
        public static let schengen = DayLimit(group: .schengen, rule: .schengen)
    }

    /// The days in each country during a period. A date counts for every country that it was spent in.
    public struct CountryDays: Hashable, Sendable, Codable {
        /// The dates that were counted. Nil when there are none.
        public let dates: ClosedRange<CalendarDate>?
        /// The one with the most days first.
        public let countries: [Country]
        /// How many of the dates count nowhere.
        public let unknownDayCount: Int
        /// How many count somewhere only because they lie in an inferred stay.
        public let inferredDayCount: Int
        /// Nil without a limit, or without dates.
        public let rolling: Rolling?

        fileprivate init(_ report: CountryReport) {
            dates = report.dates
            countries = report.totals.map(Country.init)
            unknownDayCount = report.unknownDayCount
            inferredDayCount = report.inferredDayCount
            rolling = report.rolling.map(Rolling.init)
        }
    }
}

extension Wend.DayLimit {
    /// `days` in any `window` days, in the countries with these ISO codes, such as `["US", "CA"]`.
    public init(days: Int, window: Int, countryCodes: [String]) throws {
        guard days > 0, days <= window, window <= UInt16.max else {
            throw Diagnostic.usage(
                "\(days) days in \(window) is no limit", remedy: "such as 90 days in a window of 180")
        }
        let codes = countryCodes.map { $0.uppercased() }
        guard !codes.isEmpty else { throw Diagnostic.usage("no country is given") }
        if let wrong = codes.first(where: { !Atlas.builtIn.countryCodes.contains($0) }) {
            throw Diagnostic.usage("'\(wrong)' is not a country code", remedy: "two-letter ISO codes, such as GB")
        }
        self.init(group: CountryGroup(codes: codes), rule: RollingCount.Rule(limit: days, window: window))
    }
}

extension Wend.CountryDays {
    /// The days in one country.
    public struct Country: Hashable, Sendable, Codable {
        /// ISO 3166-1 alpha-2.
        public let code: String
        /// In English.
        public let name: String
        /// In order.
        public let dates: [CalendarDate]
        /// Those that were visited, by name.
        public let regions: [String]

        fileprivate init(_ total: WendTimeline.CountryDays.Total) {
            code = total.country.code
            name = total.country.name
            dates = total.dates
            regions = total.regions.sorted()
        }
    }

    /// The count against a `DayLimit`. A window reaches back before the period, into all that is known.
    public struct Rolling: Hashable, Sendable, Codable {
        /// The days in the window that ends on the last date.
        public let days: Int
        /// The days of that window that count nowhere. Any of them may have been in those countries.
        public let unknownDayCount: Int
        /// The most days in any window.
        public let peakDays: Int
        /// The first date on which a window with that many ends.
        public let peakDate: CalendarDate
        /// The dates spent in those countries while over the limit.
        public let datesOverLimit: [CalendarDate]
        /// What `peakDays` may really be, given the days without data since the history began.
        public let peakRange: ClosedRange<Int>
        /// Whether those days decide if the limit was kept.
        public let isUndecided: Bool

        fileprivate init(_ count: RollingCount) {
            days = count.latest.days
            unknownDayCount = count.unknownDayCount
            peakDays = count.peak.days
            peakDate = count.peak.date
            datesOverLimit = count.datesOverLimit
            peakRange = count.peakRange
            isUndecided = count.isUndecided
        }
    }
}

// An earlier release stored these results without the keys that are optional here.

extension Wend.CountryDays {
    /// Reads what `encode(to:)` wrote, in this release or an earlier one.
    public init(from decoder: any Decoder) throws {
        let values = try decoder.container(keyedBy: CodingKeys.self)
        dates = try values.decodeIfPresent(ClosedRange<CalendarDate>.self, forKey: .dates)
        countries = try values.decode([Country].self, forKey: .countries)
        unknownDayCount = try values.decode(Int.self, forKey: .unknownDayCount)
        inferredDayCount = try values.decodeIfPresent(Int.self, forKey: .inferredDayCount) ?? 0
        rolling = try values.decodeIfPresent(Rolling.self, forKey: .rolling)
    }
}

extension Wend.CountryDays.Rolling {
    /// Reads what `encode(to:)` wrote, in this release or an earlier one.
    public init(from decoder: any Decoder) throws {
        let values = try decoder.container(keyedBy: CodingKeys.self)
        days = try values.decode(Int.self, forKey: .days)
        unknownDayCount = try values.decode(Int.self, forKey: .unknownDayCount)
        peakDays = try values.decode(Int.self, forKey: .peakDays)
        peakDate = try values.decode(CalendarDate.self, forKey: .peakDate)
        datesOverLimit = try values.decode([CalendarDate].self, forKey: .datesOverLimit)
        peakRange = try values.decodeIfPresent(ClosedRange<Int>.self, forKey: .peakRange) ?? peakDays...peakDays
        isUndecided = try values.decodeIfPresent(Bool.self, forKey: .isUndecided) ?? false
    }
}
