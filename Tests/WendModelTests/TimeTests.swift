import Foundation
import Testing
import WendModel

@Suite struct TimeTests {
    @Test func datesAgreeWithTheCLibrary() throws {
        for number in stride(from: -719_000, to: 2_932_000, by: 367) {
            var seconds = time_t(number * 86400)
            var expected = tm()
            gmtime_r(&seconds, &expected)
            let date = CalendarDate(number: number)
            #expect(date.parts == (Int(expected.tm_year) + 1900, Int(expected.tm_mon) + 1, Int(expected.tm_mday)))
            #expect((date.weekday + 1) % 7 == expected.tm_wday)
            #expect(CalendarDate(year: date.year, month: date.month, day: date.day) == date)
        }
    }

    @Test func onlyLeapYearsHaveALeapDay() {
        let years = [1900, 2000, 2023, 2024].filter { CalendarDate(year: $0, month: 2, day: 29) != nil }
        #expect(years == [2000, 2024])
    }

    @Test func isoWeeksCrossTheNewYear() throws {
        #expect(try #require(CalendarDate(year: 2021, month: 1, day: 3)).isoWeek == (2020, 53))
        #expect(try #require(CalendarDate(year: 2024, month: 12, day: 30)).isoWeek == (2025, 1))
    }

    @Test func instantsBefore1970RoundDown() {
        #expect(Instant(milliseconds: -1).description == "1969-12-31T23:59:59.999Z")
        #expect(Instant.earliest.description == "0001-01-02T00:00:00.000Z")
        #expect(Instant.latest.description == "9999-12-30T23:59:59.999Z")
    }

    @Test func clockReadingsAroundAChange() throws {
        let (winter, summer) = (try #require(UTCOffset(minutes: 60)), try #require(UTCOffset(minutes: 120)))
        let (spring, autumn) = (Instant(milliseconds: 0) + .days(90), Instant(milliseconds: 0) + .days(300))
        let zone = Zone(name: "Test", changes: [spring, autumn], offsets: [winter, summer, winter])
        #expect(zone.localTime(showing: spring + .minutes(90)).instant == spring + .minutes(30))
        #expect(zone.localTime(showing: spring + .minutes(120)).instant == spring)
        #expect(zone.localTime(showing: autumn + .minutes(90)).instant == autumn - .minutes(30))
        #expect(zone.localTime(showing: autumn + .minutes(120)).instant == autumn + .minutes(60))
    }

    @Test func aPointStaysSmall() {
        #expect(MemoryLayout<Point>.stride == 48)
    }
}
