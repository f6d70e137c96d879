import Testing
import WendTestSupport

/// In São Paulo, 4 November 2018 began at 01:00, which was 03:00 UTC.
@Suite struct SkippedMidnightTests {
    @Test(arguments: [
        ("2018-11-03", "2018-11-03T03:00:00.000Z", "2018-11-04T03:00:00.000Z"),
        ("2018-11-04", "2018-11-04T03:00:00.000Z", "2018-11-05T02:00:00.000Z"),
    ])
    func deletingADateHidesExactlyThatDate(date: String, start: String, end: String) throws {
        let archive = try EditedArchive(
            #"{"kind":"visit","start":"2018-11-01T12:00:00Z","end":"2018-11-06T12:00:00Z","lat":-23.55,"lon":-46.63}"#)
        try archive.edit("--span", date, "--delete")
        let gaps = try archive.timeline().entries.filter { $0.kind == "gap" }
        #expect(gaps.map { [$0.start, $0.end] } == [[start, end]])
    }
}
