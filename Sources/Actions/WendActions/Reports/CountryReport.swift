import WendModel
import WendReading
import WendStory
import WendSyntax
import WendTimeline

/// The days in each country during a period.
package struct CountryReport {
    package let report: Report
    package let days: CountryDays
    /// Nil when there is no day to report.
    package let dates: ClosedRange<CalendarDate>?
    package let totals: [CountryDays.Total]
    package let rolling: RollingCount?

    package var unknownDayCount: Int { dates.map(days.unknownDayCount) ?? 0 }
    package var inferredDayCount: Int { dates.map(days.inferredDayCount) ?? 0 }

    /// No date after `today` is reported, unless it has records.
    package init(
        of inputs: [String], rolling: (group: CountryGroup, rule: RollingCount.Rule)?, today: CalendarDate,
        options: StoryOptions, pipeline: Pipeline
    ) throws {
        var options = options
        // The report holds no position, and days at a private home are still days in its country.
        options.revealsPrivatePlaces = true
        // Every report reads the same timeline. Here inference only decides whether its silent days count.
        let countsSilentDays = options.infers
        options.infers = true
        let story = try PeriodStory(reading: inputs, options: options, pipeline: pipeline)
        try self.init(of: story, rolling: rolling, today: today, countsSilentDays: countsSilentDays)
    }

    /// Give it a story that reveals private places, since days at a private home count in its country.
    package init(
        of story: PeriodStory, rolling: (group: CountryGroup, rule: RollingCount.Rule)?, today: CalendarDate,
        countsSilentDays: Bool
    ) throws {
        let days = try CountryDays(story.timeline, countsSilentDays: countsSilentDays)
        dates = try story.dates(around: days.recordedDates, today: today)
        report = story.report
        self.days = days
        totals = dates.map(days.totals) ?? []
        self.rolling = dates.flatMap { dates in
            rolling.map { RollingCount(days, group: $0.group, rule: $0.rule, over: dates) }
        }
    }
}

extension CountryReport: JSONConvertible {
    package var json: JSONValue {
        let rolling = rolling.map { count in
            JSONValue([
                "group": count.group.name, "limit": count.rule.limit, "window": count.rule.window,
                "date": count.latest.date,
                "days": count.latest.days, "unknown_days": count.unknownDayCount, "peak_days": count.peak.days,
                "peak_date": count.peak.date, "days_over_limit": count.datesOverLimit.count,
                "least_days": count.latestRange.lowerBound, "most_days": count.latestRange.upperBound,
                "least_peak_days": count.peakRange.lowerBound, "most_peak_days": count.peakRange.upperBound,
                "undecided": count.isUndecided,
            ])
        }
        return JSONValue([
            "countries": totals, "unknown_days": unknownDayCount, "inferred_days": inferredDayCount,
            "first": dates?.lowerBound,
            "last": dates?.upperBound, "rolling": rolling,
        ])
    }
}

extension CountryDays.Total: JSONConvertible {
    package var json: JSONValue {
        JSONValue([
            "code": country.code, "name": country.name, "days": dates.count, "inferred_days": inferredDayCount,
            "first": dates.first, "last": dates.last, "regions": regions.sorted(),
            "region_days": daysByRegion, "regions_total": country.regionCount.orNull,
            "years": Dictionary(dates.map { ($0.year.padded(4), 1) }, uniquingKeysWith: +),
        ])
    }
}
