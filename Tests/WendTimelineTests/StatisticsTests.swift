import Foundation
import Testing
import WendKit
import WendTestSupport
import WendTimeline

struct StatisticsTests {
    private typealias Object = [String: Any]

    private static let office = (52.52, 13.40)
    private static let paris = (48.8566, 2.3522)

    /// An office over New Year and twice on one day, a ride in each half of 2023 and in March 2024, and Paris.
    private func twoYears() throws -> Workspace {
        func ride(_ date: String, _ metres: Int) -> String {
            moveLine("\(date)T06:00", "\(date)T07:00", #""mode":"cycling","distance":\#(metres)"#)
        }
        func atOffice(_ start: String, _ end: String) -> String {
            visitLine(start, end, Self.office, #""name":"Office""#)
        }
        let workspace = try Workspace()
        let lines = [
            ride("2023-03-10", 10_000), atOffice("2023-03-10T07:00", "2023-03-10T10:00"),
            ride("2023-09-09", 20_000), atOffice("2023-09-09T07:00", "2023-09-09T10:00"),
            atOffice("2023-12-31T20:00", "2024-01-01T03:00"),
            visitLine("2024-02-28T10:00", "2024-02-29T10:00", Self.paris),
            ride("2024-03-10", 15_000), atOffice("2024-03-10T07:00", "2024-03-10T08:00"),
            atOffice("2024-03-10T14:00", "2024-03-10T16:00"),
        ]
        try workspace.write("in.jsonl", lines.joined())
        return workspace
    }

    private func rows(_ run: Workspace.Run, _ key: String) throws -> [Object] {
        try #require(run.json[key] as? [Object])
    }

    @Test func periodsHaveNamesThatLeadBackToThem() throws {
        for number in stride(from: 18_250, to: 20_100, by: 3) {
            let date = CalendarDate(number: number)
            for unit in CalendarUnit.allCases {
                let period = try #require(CalendarUnit.period(named: unit.name(of: date)))
                #expect(period.unit == unit && period.dates.contains(date))
            }
        }
        #expect(try CalendarUnit.week.name(of: #require(CalendarDate(written: "2021-01-03"))) == "2020-W53")
        for name in ["", "2021-W53", "2024-13", "0000", "24"] { #expect(CalendarUnit.period(named: name) == nil) }
    }

    @Test func eachYearCountsItsOwnDaysAndWhatIsNew() throws {
        let workspace = try twoYears()
        let years = try rows(workspace.wend("stats", "./in.jsonl", "--json"), "periods")
        func numbers(_ key: String) -> [Int?] { years.map { $0[key] as? Int } }
        #expect(years.map { $0["period"] as? String } == ["2023", "2024"])
        #expect(numbers("days") == [3, 4] && numbers("places") == [1, 2] && numbers("new_places") == [1, 1])
        #expect(numbers("countries") == [1, 2])
        #expect(years.map { ($0["distances"] as? [String: Int])?["cycling"] } == [30_000, 15_000])

        let later = try rows(
            workspace.wend("stats", "./in.jsonl", "--by", "week", "--since", "2024", "--json"), "periods")
        #expect(later.map { $0["period"] as? String } == ["2024-W01", "2024-W09", "2024-W10"])
        #expect(later.map { $0["new_places"] as? Int } == [0, 1, 0])
        #expect(workspace.wend("stats", "./in.jsonl", "--since", "2030").lines == ["Nothing in this time."])
    }

    @Test func aYearThatIsNotOverStandsBesideTheSamePartOfTheLast() throws {
        let run = try twoYears().wend("stats", "./in.jsonl")
        #expect(run.output.contains("Before: 1 January – 10 March 2023"))
        let cycling = try #require(run.lines.first { $0.hasPrefix("  Cycling") })
        #expect(cycling.contains("15.0 km") && cycling.hasSuffix("10.0 km"))
    }

    @Test func tripsFlightsAndNightsOfTheSample() throws {
        let run = try Workspace().wend("stats", Workspace.repository("Samples/takeout.zip"), "--by", "month", "--json")
        let months = try rows(run, "periods")
        #expect(months.map { $0["trips"] as? Int } == [1, 0, 1] && months.map { $0["flights"] as? Int } == [0, 0, 4])
        #expect(months.map { $0["nights_away"] as? Int } == [2, 0, 7])
    }

    @Test func daysAtAPlaceAreTheDatesOfThePeriod() throws {
        let workspace = try twoYears()
        func days(_ options: String...) throws -> [String] {
            try rows(workspace.wend(["places", "./in.jsonl", "--json"] + options), "places").map {
                "\($0["title"] ?? "") \($0["days"] as? Int ?? 0)"
            }
        }
        #expect(try days("--find", "office") == ["Office 5"])
        #expect(try days("--find", "office", "--since", "2024") == ["Office 2"])
        #expect(try days("--group", "town") == ["Berlin 5", "Paris 2"])
        #expect(try days("--group", "region", "--top", "1") == ["Berlin 5"])
    }

    @Test func namesakesInOtherRegionsStayApart() throws {
        let workspace = try Workspace()
        try workspace.write(
            "in.jsonl",
            visitLine("2024-01-01T20:00", "2024-01-01T21:00", (45.52, -122.68))
                + visitLine("2024-01-09T20:00", "2024-01-09T21:00", (43.66, -70.26)))
        let towns = try rows(workspace.wend("places", "./in.jsonl", "--group", "town", "--json"), "places")
        #expect(towns.map { "\($0["title"] ?? ""), \($0["region"] ?? "")" } == ["Portland, Oregon", "Portland, Maine"])
    }

    @Test func aTownOnTheBorderOfTwoRegionsIsOne() throws {
        let workspace = try Workspace()
        try workspace.write(
            "in.jsonl",
            visitLine("2024-01-01T20:00", "2024-01-01T21:00", (39.10, -94.58))
                + visitLine("2024-01-09T20:00", "2024-01-09T21:00", (39.114, -94.63)))
        func days(_ group: String) throws -> [Int?] {
            try rows(workspace.wend("places", "./in.jsonl", "--group", group, "--json"), "places").map {
                $0["days"] as? Int
            }
        }
        #expect(try days("town") == [2] && days("region") == [1, 1])
    }

    @Test func aDayInEveryYear() throws {
        let workspace = try twoYears()
        func dates(_ options: String...) throws -> [String?] {
            try rows(workspace.wend(["timeline", "./in.jsonl", "--json", "--on"] + options), "days").map {
                $0["date"] as? String
            }
        }
        #expect(try dates("today") == ["2023-03-10", "2024-03-10"])
        #expect(try dates("03-10", "--until", "2023") == ["2023-03-10"])
        #expect(try dates("02-29") == ["2024-02-29"])
        #expect(workspace.wend("timeline", "./in.jsonl", "--on", "07-01").lines == ["Nothing in this time."])
        for wrong in ["02-30", "14-03", "2024-03-10", "march"] {
            #expect(workspace.wend("timeline", "./in.jsonl", "--on", wrong).status == 2)
        }
    }

    @Test func anOpenStayDoesNotClaimTheRestOfItsLastDay() throws {
        let workspace = try Workspace()
        let fixes = ["01T18:00", "01T23:00", "02T03:00", "02T06:00"].map { pointLine("2024-03-" + $0, Self.office) }
        try workspace.write("in.jsonl", visitLine("2024-03-01T18:00", nil, Self.office) + fixes.joined())
        let text = workspace.wend("timeline", "./in.jsonl", "--tz", "UTC").output
        #expect(text.contains("until 06:00") && !text.contains("all day"))
    }

    @Test(arguments: [("2024-03-29", "2024-04-03", 23.0), ("2024-10-25", "2024-10-30", 25.0)])
    func onlyTheDayOnWhichTheClocksChangeHasAnotherLength(first: String, last: String, hours: Double) throws {
        let workspace = try Workspace()
        try workspace.write("in.jsonl", visitLine("\(first)T10:00", "\(last)T10:00", Self.office, #""name":"Office""#))
        let days = workspace.wend("timeline", "./in.jsonl").lines.filter { $0.contains("all day") }
        #expect(days.count == 4 && days.count { $0.contains("23 h") } == (hours < 24 ? 1 : 0))
        #expect(workspace.wend("stats", "./in.jsonl").output.contains("Office (5 d, on 6 days)"))
    }
}
