import Testing
import WendAtlas
import WendModel

@Suite struct ZoneRulesTests {
    @Test(arguments: [
        ("Europe/Berlin", 1_711_846_800, 60, 120),  // 2024-03-31T01:00Z
        ("Europe/Berlin", 4_128_627_600, 120, 60),  // 2100-10-31T01:00Z
        ("America/New_York", 1_143_961_200, -300, -240),  // 2006-04-02T07:00Z, by the older rule
        ("Australia/Lord_Howe", 1_712_415_600, 660, 630),  // 2024-04-06T15:00Z
        ("Pacific/Apia", 1_325_239_200, -600, 840),  // 2011-12-30T10:00Z, when Samoa skipped a day
        ("Asia/Kathmandu", 504_901_800, 330, 345),  // 1985-12-31T18:30Z
    ])
    func offsetsChangeAtTheRightMoment(name: String, second: Int64, before: Int, after: Int) throws {
        let zone = try #require(Atlas.builtIn.zone(named: name))
        #expect(zone.offset(at: Instant(milliseconds: second * 1000 - 1)).minutes == before)
        #expect(zone.offset(at: Instant(milliseconds: second * 1000)).minutes == after)
    }

    @Test func findsEveryNameInAnyLetterCase() {
        #expect(Atlas.builtIn.zoneNames.count > 590)
        for name in Atlas.builtIn.zoneNames {
            #expect(Atlas.builtIn.zone(named: name.uppercased())?.name == name)
        }
    }

    @Test func knowsOlderNamesButNoOthers() {
        #expect(Atlas.builtIn.zone(named: "Asia/Calcutta")?.offset(at: Instant(milliseconds: 0)).minutes == 330)
        for name in ["", "Berlin", "Europe/Berli", "zzz", "Europe/Zürich"] {
            #expect(Atlas.builtIn.zone(named: name) == nil)
        }
    }
}
