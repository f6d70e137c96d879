import Testing
import WendTestSupport

/// Google's own spelling takes a shortcut, which must read what the general way does.
@Suite struct PlainGoogleRecordTests {
    private static let oddValues = [
        "0", "-0", "-1", "007", "1.5", "12345678.5", "1e2", "2147484", "-2147484", "3444967296", "999999999999999",
        "1234567890123456", "123456789012345678901", "null", #""12""#, #""""#, "true", "[1]", "+5", #""WI\u0046I""#,
        #""a word of over sixteen bytes""#, #""IOS""#, #""\u0031\u0032""#,
    ]
    private static let oddTimes = [
        "2016-12-31T23:59:60.000Z", "2020-03-01T24:00:00.000Z", "2020-03-01T24:00:01.000Z", "2021-02-29T10:00:00.000Z",
        "2020-02-29T10:60:00.000Z", "2020-13-01T10:00:00.000Z", "2020-03-00T10:00:00.000Z", "0001-01-01T00:00:00.000Z",
        "9999-12-31T23:59:59.999Z", "2020-03-01T10:00:00Z", "2020-03-01T10:00:00.1234", "2020-03-01T10:00:00+0200",
        "2020-03-01 10:00:00,123z", "2020-03-01T10:00:0:.000Z", "2020,03-01T10:00:00.000Z", "2020-03-01U10:00:00.000Z",
    ]

    private func members(_ chance: inout Chance) -> [(name: String, value: String)] {
        func digits(_ range: ClosedRange<Int>) -> String {
            String(String(10000 + chance.number(range)).suffix(String(range.upperBound).count))
        }
        let date = "\(digits(2010...2030))-\(digits(1...12))-\(digits(1...31))"
        let time = "\(date)T\(digits(0...23)):\(digits(0...59)):\(digits(0...59)).\(digits(0...999))Z"
        var members: [(name: String, value: String)] = [
            ("latitudeE7", "\(chance.number(-900_000_000...900_000_000) >> chance.pick([0, 0, 5, 20]))"),
            ("longitudeE7", "\(chance.number(-1_800_000_000...1_800_000_000))"),
            ("accuracy", "\(chance.number(-1...200))"), ("altitude", "\(chance.number(-400...9000))"),
            ("verticalAccuracy", "\(chance.number(-1...20))"), ("activity", #"[{"timestamp": "x"}]"#),
            ("source", chance.pick([#""GPS""#, #""WIFI""#, #""UNKNOWN""#, #""manual""#])),
            ("deviceTag", chance.pick(["-48151623", "1234567890", "7"])), ("platformType", #""ANDROID""#),
            ("timestamp", "\"\(chance.number(0...5) == 0 ? chance.pick(Self.oddTimes) : time)\""),
        ]
        let index = chance.number(0...members.count - 1)
        switch chance.number(0...5) {
        case 0, 1: members[index].value = chance.pick(Self.oddValues)
        case 2: members.remove(at: index)
        case 3: members.append((members[index].name, chance.pick(Self.oddValues)))
        case 4: members.shuffle(using: &chance)
        default: break
        }
        return members
    }

    private func file(seed: Int, colon: String) -> String {
        var chance = Chance(seed: seed)
        let records = (0..<400).map { _ in
            let blanks = ["", " ", "\n    ", "\r\n\t", "\n" + String(repeating: " ", count: 20)]
            let indent = chance.pick(blanks)
            let lines = members(&chance).map {
                (chance.number(0...20) == 0 ? chance.pick(blanks) : indent) + "\"\($0.name)\"\(colon)\($0.value)"
            }
            return "{" + lines.joined(separator: ",") + chance.pick(["", ",", " ,"]) + chance.pick(blanks) + "}"
        }
        let first = #"{"latitudeE7":1,"longitudeE7":2,"timestamp":"2020-01-01T00:00:00Z"},"#
        return #"{"locations": ["# + first + records.joined(separator: ", ") + "]}"
    }

    @Test(arguments: 1...5) func theShortcutChangesNothing(seed: Int) throws {
        let plain = try Workspace.convert(file(seed: seed, colon: ": "), "--input-tz", "UTC")
        let general = try Workspace.convert(file(seed: seed, colon: " :"), "--input-tz", "UTC")
        #expect(plain.lines.count > 250)
        #expect(plain.lines == general.lines)
        #expect(plain.errors == general.errors)
    }

    @Test(arguments: ["-", "12x", "1 2", ""]) func aBrokenValueIsStillAnError(value: String) throws {
        let run = try Workspace.convert(
            #"{"locations": [{"latitudeE7": 1, "longitudeE7": 2, "accuracy": \#(value), "timestamp": "2020-01-01T00:00:00.000Z"}]}"#
        )
        #expect(run.errors.contains("the JSON is broken"))
    }
}
