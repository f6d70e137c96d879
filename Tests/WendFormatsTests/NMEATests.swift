import Testing
import WendKit
import WendTestSupport

@Suite struct NMEATests {
    private static func rmc(_ clock: String, date: String = "010324", status: String = "A") -> String {
        TestExports.sentence("GPRMC,\(clock),\(status),4630.0,N,00715.0,E,,,\(date),,")
    }

    private static func gga(_ clock: String) -> String {
        TestExports.sentence("GLGGA,\(clock),4630.0,N,00715.0,E,1,08,1.0,412,M,,M,,")
    }

    private func times(_ lines: String...) throws -> [String] {
        try Conversion(lines.joined()).records.points.map(\.time.description)
    }

    @Test func theSentencesOfOneMomentMakeOnePoint() throws {
        let conversion = try Conversion(TestExports.nmea)
        var before = Point(time: instant("2024-02-29T23:59:59.5Z"), position: position(46.5, 7.25))
        before.altitude = 412.5
        var after = Point(time: instant("2024-03-01T00:00:00.5Z"), position: position(-46.5001, -7.25))
        (after.altitude, after.speed, after.course) = (413, 5.144, 84.4)
        let hut = Shape(positions: [position(46, 7)], name: "Hut")
        #expect(conversion.records == Records(points: [before, after], shapes: [hut]))
        #expect(try conversion.ignored() == ["other-sentence": 1])
        #expect(try times(Self.rmc("080000"), Self.gga("080000.25")) == ["2024-03-01T08:00:00.250Z"])
    }

    @Test func aDateThatAMissedRolloverWouldGiveIsKeptAndNamed() throws {
        let old = try Conversion(Self.rmc("080000", date: "160704"))
        #expect(old.records.points.map(\.time) == [instant("2004-07-16T08:00:00Z")] && old.says("for 2024-03-01"))
        #expect(try !Conversion(Self.rmc("080000", date: "160705")).says("warning"))
    }

    @Test func aFixAfterAPauseTakesTheDateThatFollows() throws {
        let found = try times(
            Self.rmc("080000"), Self.gga("080005"), Self.gga("090000"), Self.rmc("090005", date: "050324"))
        #expect(
            found.map { $0.dropFirst(8).prefix(11) } == ["01T08:00:00", "01T08:00:05", "05T09:00:00", "05T09:00:05"])
    }

    @Test(arguments: 1...10) func fixesAreDatedAcrossMidnightFromAnyOneSentence(seed: Int) throws {
        var chance = Chance(seed: seed)
        var time = instant("2023-12-31T20:00:00Z")
        var expected: [Instant] = []
        var text = ""
        let dated = chance.number(0...39)
        for index in 0..<40 {
            time = time + .seconds(chance.number(1...9000))
            expected.append(time)
            let parts = time.description.split { !$0.isNumber }
            let clock = parts[3...5].joined()
            if index == dated { text += TestExports.sentence("GNZDA,\(clock),\(parts[2]),\(parts[1]),\(parts[0]),,") }
            text += chance.pick(["", "12:00:01 ", "\u{1}\u{2}"]) + Self.gga(clock)
        }
        let points = try Records.read(Array(text.utf8), as: "nmea", pieceSize: chance.pick([1, 61, 4096])).records
            .points
        #expect(points.map(\.time).sorted() == expected)
    }

    @Test func voidFixesAndBadChecksumsAreCounted() throws {
        let lines = [
            TestExports.sentence("GPRMC,075958,V,,,,,,,060180,,"), Self.rmc("075959", status: "V"), Self.rmc("080000"),
            Self.rmc("080010").replacing("4630", with: "4730"),
            TestExports.sentence("PGRMC,080020,A,4630.0,N,00715.0,E,,,010324,,"),
        ]
        let conversion = try Conversion(lines.joined(), "--keep-duplicates")
        #expect(conversion.records.points.map(\.isOutlier) == [true, false])
        #expect(conversion.says("in:4: bad checksum") && conversion.says("marked as outliers: 1"))
        #expect(try conversion.ignored() == ["void-fix": 1, "other-sentence": 1])
    }

    @Test func otherSentencesWithAPositionCountWhereTheUsualOnesAreMissing() throws {
        let repeats = ["080001", "080010"].map { TestExports.sentence("GNGLL,4630.0,N,00715.0,E,\($0),A") }
        #expect(
            try times(Self.rmc("080000"), repeats.joined()) == ["2024-03-01T08:00:00.000Z", "2024-03-01T08:00:10.000Z"])
    }

    @Test func aLogWithoutADateSaysHowToGiveOne() throws {
        #expect(try Conversion(Self.gga("080000")).says("$GPZDA,080000,01,03,2024"))
        #expect(try times("$GPZDA,080000,01,03,2024\n", Self.gga("080000")) == ["2024-03-01T08:00:00.000Z"])
    }

    @Test(arguments: [3, 4, 9, 30]) func aLoggerThatWasSwitchedOffLosesOnlyItsLastSentence(missing: Int) throws {
        let text = Self.rmc("080000") + String(decoding: Self.rmc("080010").utf8.dropLast(missing), as: UTF8.self)
        let conversion = try Conversion(text)
        #expect(conversion.records.points.count == 1 && conversion.says("1 malformed") && conversion.says("in:2"))
    }

    @Test(arguments: [("NN", true), ("AN", false), ("", false)])
    func onlyAModeThatDeniesEverySystemMakesAnOutlier(mode: String, isOutlier: Bool) throws {
        let fix = TestExports.sentence("GNGNS,080010,4630.0,N,00715.0,E,\(mode),08,1.0,412,0,,")
        #expect(try Conversion(Self.rmc("080000") + fix).records.points.map(\.isOutlier) == [false, isOutlier])
    }
}
