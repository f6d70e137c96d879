import WendActions
import WendAtlas
import WendLite
import WendModel
import WendReading
import WendTimeline

extension Wend {
    /// Counts the days in each country, and with a `limit` also those within its rolling window.
    ///
    /// A date without evidence counts nowhere, unless `countsSilentDays` lets those of an inferred stay count. Days in
    /// a private place count, since the result holds no position.
    public func countryDays(
        of sources: [HistorySource], limit: DayLimit? = nil, countsSilentDays: Bool = false,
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
        /// Nil without a limit, or without dates.
        public let rolling: Rolling?

        fileprivate init(_ report: CountryReport) {
            dates = report.dates
            countries = report.totals.map(Country.init)
            unknownDayCount = report.unknownDayCount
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

        fileprivate init(_ count: RollingCount) {
            days = count.latest.days
            unknownDayCount = count.unknownDayCount
            peakDays = count.peak.days
            peakDate = count.peak.date
            datesOverLimit = count.datesOverLimit
        }
    }
}
