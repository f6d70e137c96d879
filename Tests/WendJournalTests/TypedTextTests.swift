import Foundation
import Testing
import WendHTTP
import WendTestSupport

/// What the user types inside wend's block and keys.
@Suite struct TypedTextTests {
    private static let day = Workspace.dayPath("02")
    private static let hiding = ["--places", "./p.csv"]
    private let workspace: Workspace

    init() throws {
        workspace = try Workspace()
        try workspace.copyReleasedVault()
    }

    private func prepare(isReleased: Bool) { if !isReleased { workspace.carryOn() } }
    private func lines(_ path: String = day) throws -> [String] {
        try workspace.read(path).components(separatedBy: "\n")
    }

    private func line(after part: String) throws -> String? {
        try lines().drop { !$0.contains(part) }.dropFirst().first
    }

    private func filesWithTraces() throws -> [String] {
        try workspace.texts().filter { $0.value.contains(/Secret|Hidden Street|Blood|13\.450|14\.420/) }.keys.sorted()
    }

    @Test(arguments: [[], ["--units", "imperial", "--tz", "+03:07"], ["--template", "table"], hiding])
    func noStaleLineOfAReleasedVaultPassesForTheUsers(options: [String]) throws {
        #expect(workspace.carryOn(options + ["--rebuild"]).status == 0)
        workspace.carryOn(in: "fresh", options)
        let (kept, fresh) = (try workspace.texts(), try workspace.texts(in: "fresh"))
        #expect(kept.keys.sorted() == fresh.keys.sorted())
        for (path, text) in fresh { #expect(kept[path] == text, "\(path)") }
    }

    @Test(arguments: [false, true]) func aLineStaysBelowItsEntry(isReleased: Bool) throws {
        prepare(isReleased: isReleased)
        try workspace.edit(Self.day, replacing: "- 10:00–10:30", with: "  - Met Ada\n- 10:00–10:30")
        try workspace.edit(Self.day, replacing: "\nOn the map", with: "\n- **14:00** lunch with Bo\n\nOn the map")
        try workspace.edit("in.jsonl", replacing: "Secret Clinic", with: "Dentist")
        workspace.carryOn(["--units", "imperial"])
        #expect(try line(after: "Blood test") == "  - Met Ada")
        #expect(try workspace.day("02").contains("\n\n- **14:00** lunch with Bo\n\nOn the map"))
        #expect(try !workspace.day("02").contains(/Secret| km/))
    }

    @Test func wordsInALineStayThereUntilItChanges() throws {
        workspace.carryOn()
        try workspace.edit(Self.day, replacing: "|Secret Clinic]] · 40 min", with: "|Secret Clinic]] with Ada · 40 min")
        try workspace.edit(Self.day, replacing: "in 20 min*", with: "in 20 min*, in the rain")
        let typed = try workspace.day("02")
        workspace.carryOn()
        #expect(try workspace.day("02") == typed)
        workspace.carryOn(["--units", "imperial"])
        #expect(try line(after: "Cycled 2.6 mi") == "  - in the rain")
        workspace.carryOn(Self.hiding)
        #expect(try lines().contains("  - with Ada") && filesWithTraces() == [])
    }

    @Test func wordsAddedToAReleasedLineOutliveItsPlace() throws {
        try workspace.edit(Self.day, replacing: "|Secret Clinic]] · 40 min", with: "|Secret Clinic]] · 40 min in pain")
        workspace.carryOn(Self.hiding)
        #expect(try lines().contains("  - in pain") && filesWithTraces() == [])
    }

    @Test func aRewrittenLineIsKeptAndNamedIfItTellsOfAPrivatePlace() throws {
        workspace.carryOn()
        try workspace.edit(Self.day, replacing: "09:20–10:00", with: "about nine")
        let run = workspace.carryOn(Self.hiding)
        #expect(try workspace.day("02").contains("about nine"))
        #expect(run.errors.contains("2024-03-02 Location.md: a line that you typed or changed names a private place"))
    }

    @Test(arguments: [false, true]) func addedValuesStay(isReleased: Bool) throws {
        prepare(isReleased: isReleased)
        try workspace.edit(Self.day, replacing: "places:\n", with: "places:\n  - '[[My corner]]' # mine\n")
        try workspace.edit(Self.day, replacing: "countries:\n  - \"Germany\"", with: "countries: [Germany, Narnia]")
        try workspace.edit(Self.day, replacing: "distance_km: 18.5", with: "distance_km: far")
        try workspace.edit(
            "v/Location/Places/Secret Spa.md", replacing: "countries:\n", with: "countries:\n  - \"Oz\"\n")
        for _ in 0..<2 { workspace.carryOn(Self.hiding) }
        let text = try workspace.day("02")
        #expect(text.contains("]]\"\n  - '[[My corner]]' # mine\ncountries: [Germany, Narnia]\n"))
        #expect(text.contains("distance_km: far\n") && !text.contains("Secret"))
        #expect(try workspace.read("v/Location/Places/Secret Spa.md") == "---\ncountries:\n  - \"Oz\"\n---\n")
    }

    @Test(arguments: ["[[Kiosk|Berlin place 1]]", "[[Location/Places/Kiosk|Kiosk]]", "[[Kiosk]]"], [false, true])
    func linksThatAnEditorChangedAreStillWends(link: String, isReleased: Bool) throws {
        prepare(isReleased: isReleased)
        let old = try #require(workspace.files(in: "v/Location/Places").first { $0.contains(" place ") }).dropLast(3)
        rename(workspace.path("v/Location/Places/\(old).md"), workspace.path("v/Location/Places/Kiosk.md"))
        for (path, text) in try workspace.texts() {
            let changed = text.replacing("[[Location/Places/\(old)|\(old)]]", with: link)
            try workspace.write("v/" + path, changed.replacing("|---|", with: "| ------ | "))
        }
        workspace.carryOn()
        #expect(try workspace.texts().filter { $0.value.contains(old) || $0.value.contains("------") }.isEmpty)
        #expect(try lines().count { $0.contains("Kiosk") } == 5)
    }

    @Test func aReleasedNoteFromTheUsersTemplateIsKnownByThatTemplate() throws {
        try workspace.write("t.md", "{{#visits}}\n{{start}} at {{name}}\n- {{name}}\n{{/visits}}\n")
        workspace.carryOn(["--template", "./t.md"])
        let released = try workspace.day("02").replacing(/\ lines=.* -->/, with: " -->")
        try workspace.write(Self.day, released.replacing("- Secret Clinic\n", with: "- Secret Clinic\n- Milk\n"))
        workspace.carryOn(Self.hiding)
        #expect(try lines().contains("- Milk") && filesWithTraces() == [])
    }

    @Test func aCutNoteKeepsNoDigestOfWhatItLost() throws {
        workspace.carryOn()
        try workspace.write("in.jsonl", visitLine("2024-03-09T08:00", "2024-03-09T09:00", (52.52, 13.405)))
        workspace.carryOn(Self.hiding)
        let block = try lines().drop { !$0.contains("wend:begin") }.filter { !$0.isEmpty && !$0.hasPrefix("<!--") }
        let digests = try #require(workspace.day("02").firstMatch(of: /lines=(\w+)/))
        #expect(try digests.1.count == 5 * block.count && filesWithTraces() == [])
    }

    private static let typedLines = [
        "@", "- @", "\t- @", "  - @", "\n@\n", "## @", "> @", "- [ ] @ [[Ada]]", "| @ | b |", "```\n@\n\n# x\n```",
        "**@**", "- 14:00 @", "%% @ %%", "![[@.png]]",
    ]

    /// Types `word` somewhere into wend's part of a note.
    private func type(_ word: String, into path: String, isReleased: Bool, chance: inout Chance) throws -> Bool {
        var lines = try lines(path)
        guard let begin = lines.firstIndex(of: "<!-- wend:begin -->"),
            let end = lines.firstIndex(of: "<!-- wend:end -->")
        else { return false }
        let index = chance.number(begin + 1...end - 1)
        let isInFence = lines[..<index].count { $0 == "```" } % 2 == 1 || lines[index] == "```"
        switch chance.number(0...4) {
        case 0:
            guard let key = lines.firstIndex(of: "countries:") else { return false }
            lines.insert("  - \(word)", at: key + 1)
        case 1 where !isInFence && (!isReleased || lines[index].hasPrefix("- **")): lines[index] += " \(word)"
        case 2 where !isInFence && !isReleased && lines[index].contains(" · "):
            lines[index] = lines[index].replacing(" · ", with: " \(word) · ", maxReplacements: 1)
        default: lines.insert(isInFence ? word : chance.pick(Self.typedLines).replacing("@", with: word), at: index)
        }
        try workspace.write(path, lines.joined(separator: "\n"))
        return true
    }

    /// Whatever becomes of the notes, each word is there once, and a second run changes nothing.
    @Test(arguments: 0..<40) func everyTypedWordIsKeptOnce(seed: Int) throws {
        var chance = Chance(seed: seed)
        var isReleased = chance.flip()
        prepare(isReleased: isReleased)
        var words: [String] = []
        var options: [String] = []
        for round in 0..<3 {
            for number in 0..<12 {
                let path = "v/" + chance.pick(workspace.files(in: "v").filter { $0.hasSuffix(".md") })
                let word = "mine\(round)x\(number)x"
                if try type(word, into: path, isReleased: isReleased, chance: &chance) { words.append(word) }
            }
            let records = try workspace.read("in.jsonl")
            var change: [String] = []
            switch chance.number(0...5) {
            case 0:
                change = ["--units", chance.pick(["metric", "imperial"]), "--tz", chance.pick(["+09:00", "local"])]
            case 1: change = ["--template", chance.pick(["day", "compact", "table"])]
            case 2: try workspace.write("in.jsonl", records.replacing("13.38}", with: #"13.38,"name":"Kiosk"}"#))
            case 3: try workspace.write("in.jsonl", records.replacing("Secret Spa", with: "Secret Baths"))
            case 4: options = Self.hiding
            default:
                options = Self.hiding
                try workspace.write("in.jsonl", visitLine("2024-03-09T08:00", "2024-03-09T09:00", (52.52, 13.405)))
            }
            let run = workspace.carryOn(options + change)
            #expect(run.status == 0, "\(run.errors)")
            let texts = try workspace.texts()
            let all = texts.values.joined()
            #expect(words.filter { all.ranges(of: $0).count != 1 } == [], "round \(round)")
            workspace.carryOn(options)
            #expect(try workspace.texts().filter { texts[$0.key] != $0.value }.keys.sorted() == [], "round \(round)")
            isReleased = texts.values.contains { $0.contains("wend:begin") && !$0.contains(" lines=") }
        }
    }

    @Test func aVaultOfTheThirdVersionKeepsItsOptionsAndWhatWasTyped() throws {
        let workspace = try Workspace()
        try FileManager.default.copyItem(
            atPath: Workspace.repository("Tests/WendCommandsTests/Fixtures/vault-3"), toPath: workspace.path("v"))
        try workspace.journal([
            Sample.visit("02T08:00", "02T09:00", "Bakery"),
            Sample.visit("02T09:00", "02T11:00", "Bookshop", at: (52.521, 13.409)),
        ])
        let note = try workspace.day("02")
        #expect(note.contains(/Bakery.*\n  - The rye was sold out.\n.*Bookshop/) && !note.contains("Kiosk"))
        #expect(workspace.files(in: "v/Location").count == 1, "it still writes only days, without sketches")
    }
}
