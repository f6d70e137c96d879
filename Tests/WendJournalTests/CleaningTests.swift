import Foundation
import Testing
import WendHTTP
import WendSyntax
import WendTestSupport

/// What becomes of the files of an earlier run when a place is made private, renamed or merged.
@Suite struct CleaningTests {
    private static let clinic = (lat: 52.5, lon: 13.45)
    private static let office = (lat: 52.54, lon: 13.38)
    private static let clinicNote = "v/Location/Places/Secret Clinic.md"

    /// The office on every day but the fourth, and the clinic on the second and the fourth.
    private static let week =
        ["01", "02", "03", "05", "06"].map { Sample.visit("\($0)T08:00", "\($0)T12:00", "Office", at: office) }
        + ["02", "04"].flatMap { day in
            [
                Sample.visit("\(day)T14:00", "\(day)T15:00", "Secret Clinic", at: clinic).adding([
                    "address": "Hidden Street 5"
                ]),
                Sample.point("\(day)T14:30", lat: clinic.lat, lon: clinic.lon),
            ]
        }

    private let workspace: Workspace

    init() throws {
        workspace = try Workspace()
        try workspace.write("p.csv", "name,lat,lon,radius,role\nMine,52.501,13.451,400,private\n")
    }

    private func filesWithTraces() throws -> [String] {
        try workspace.files(in: "v").filter {
            try ($0 + workspace.read("v/\($0)")).contains(/Secret|Hidden Street|13\.450*\b/)
        }
    }

    private var placeNotes: [String] { workspace.files(in: "v/Location/Places") }

    private func append(_ text: String, to path: String) throws {
        try workspace.write(path, workspace.read(path) + text)
    }

    private func move(_ from: String, to: String) throws {
        try workspace.write("v/Location/Places/\(to)", workspace.read("v/Location/Places/\(from)"))
        try FileManager.default.removeItem(atPath: workspace.path("v/Location/Places/\(from)"))
    }

    @Test func aVaultMadePrivateEqualsOneThatAlwaysWas() throws {
        try workspace.journal(Self.week, "--gpx")
        #expect(try filesWithTraces().count > 6)
        let run = try workspace.journal(Self.week, "--gpx", "--places", "./p.csv", "--json")
        #expect(run.status == 0)
        #expect((run.json["removed"] as? [String])?.contains(Self.clinicNote) == true)

        workspace.wend("journal", "./in.jsonl", "-o", "./fresh", "--gpx", "--places", "./p.csv")
        #expect(workspace.files(in: "v") == workspace.files(in: "fresh"))
        for file in workspace.files(in: "fresh") {
            #expect(try workspace.read("v/\(file)") == workspace.read("fresh/\(file)"), "\(file)")
        }
    }

    @Test(arguments: [
        ["--since", "2024-03-06"], ["--days-only"], ["--no-sketches"], ["--name", "Daily/{date}"],
        ["--folder", "Other"],
    ])
    func noOptionLeavesATrace(options: [String]) throws {
        try workspace.journal(Self.week, "--gpx")
        let run = workspace.wend(["journal", "./in.jsonl", "-o", "./v", "--places", "./p.csv"] + options)
        #expect(run.status == 0, "\(run.errors)")
        #expect(try filesWithTraces() == [])
        #expect(try workspace.read("v/Location/Tracks/2024/2024-03-02 Track.gpx").contains("Office"))
    }

    @Test func notesBeyondTheInputKeepTheirOtherLines() throws {
        try workspace.journal(Self.week, "--gpx")
        let later = [Sample.visit("08T08:00", "08T12:00", "Office", at: Self.office)]
        let run = try workspace.journal(later, "--places", "./p.csv")
        #expect(run.status == 0 && run.errors.contains("took the lines about a private place out"))
        #expect(try filesWithTraces() == [])
        #expect(try workspace.timeline("02").contains("09:00–13:00 Office · 4 h"))
        #expect(try !workspace.day("02").contains("Route.svg"))
        #expect(workspace.files(in: "v/Location/Sketches") == [])
        #expect(try workspace.journal(later, "--places", "./p.csv", "--json").json["changed"] as? [String] == [])
    }

    @Test(arguments: [[], ["--template", "table"], ["--template", "compact"]])
    func notesBeyondTheInputLoseTheDistancesThatLocateAPrivateHome(options: [String]) throws {
        let days = ["01", "02", "03"].flatMap { day in
            [
                Sample.visit("\(day)T00:00", "\(day)T08:00", nil, at: Self.clinic).adding(["label": "home"]),
                Sample.move("\(day)T08:00", "\(day)T08:30", "driving", metres: 7700),
                Sample.visit("\(day)T08:30", "\(day)T12:00", nil, at: Self.office),
                Sample.move("\(day)T12:00", "\(day)T12:30", "walking", metres: 1900),
                Sample.visit("\(day)T12:30", "\(day)T20:00", "Pool", at: (52.55, 13.37)),
            ]
        }
        try workspace.journal(days, options)
        let month = "v/Location/Months/2024-03 Location.md"
        #expect(try workspace.day("02").contains(" km") && workspace.read(month).contains("17.4 km"))
        let later = [Sample.visit("08T08:00", "08T12:00", "Office", at: Self.office)]
        try workspace.journal(later, "--places", "./p.csv")
        let after = try workspace.day("02")
        #expect(![" km", "17.4", "Route.svg", "of home", "****"].contains(where: after.contains), "\(after)")
        #expect(["Pool", "Berlin place 1", "distance_km:\n"].allSatisfy(after.contains), "\(after)")
        #expect(try !workspace.read(month).contains(" km") && workspace.read(month).contains("Sat 2 Mar"))
        #expect(try workspace.journal(later, "--places", "./p.csv", "--json").json["changed"] as? [String] == [])
    }

    @Test func anotherJournalOfTheSameDaysKeepsItsDistances() throws {
        let abroad = [
            Sample.visit("05T08:00", "05T09:00", "Pool", at: (47, 2)),
            Sample.move("05T09:00", "05T09:30", "driving", metres: 7700),
            Sample.visit("05T09:30", "05T12:00", "Mill", at: (47.06, 2)),
        ]
        try workspace.journal(abroad, "--folder", "Other", "--name", "Other/{date}")
        try workspace.journal(
            [Sample.visit("05T08:00", "05T09:00", "Secret Clinic", at: Self.clinic)] + Self.week, "--rebuild")
        try workspace.journal(Self.week, "--places", "./p.csv")
        for note in ["2024-03-05", "Months/2024-03 Location"] {
            #expect(try workspace.read("v/Other/\(note).md").contains("7.7 km"))
        }
    }

    @Test func aPlaceElsewhereWithASimilarNameStays() throws {
        try workspace.journal(
            Self.week + [Sample.visit("05T14:00", "05T15:00", "Secret Clinic Cafe", at: (52.6, 13.2))])
        try move("Secret Clinic.md", to: "Doc.md")
        try workspace.journal([Sample.visit("08T08:00", "08T12:00", "Office", at: Self.office)], "--places", "./p.csv")
        #expect(placeNotes == ["Doc.md", "Office.md", "Secret Clinic Cafe.md"])
        let month = try workspace.read("v/Location/Months/2024-03 Location.md")
        #expect(month.contains("|Secret Clinic Cafe]]") && !month.contains("|Secret Clinic]]"))
    }

    @Test func notesThatCannotBeCheckedAreCounted() throws {
        try workspace.journal(Self.week, "--days-only", "--template", "compact")
        let run = try workspace.journal(
            [Sample.visit("08T08:00", "08T12:00", "Office", at: Self.office)], "--places", "./p.csv")
        #expect(run.errors.contains("could not check 6 notes"))
    }

    @Test func theUsersTextAndKeysStay() throws {
        try workspace.journal(Self.week)
        try append("\nMy own words.\n", to: Self.clinicNote)
        let day = try workspace.day("04").replacing(
            "---\ndate: 2024-03-04", with: "---\nmood: low\ndate: 2024-03-04 # why")
        try workspace.write(Workspace.dayPath("04"), day)

        let run = try workspace.journal(Self.week, "--places", "./p.csv")
        #expect(run.errors.contains("Secret Clinic.md") && run.errors.contains("2024-03-04 Location.md"))
        #expect(try workspace.read(Self.clinicNote) == "\nMy own words.\n")
        #expect(try workspace.day("04") == "---\nmood: low\n# why\n---\n")
    }

    @Test func aVaultWithNothingLeftToShowIsEmptied() throws {
        let visits = ["01", "02", "03"].map {
            Sample.visit("\($0)T14:00", "\($0)T15:00", "Secret Clinic", at: Self.clinic)
        }
        try workspace.journal(visits, "--gpx")
        try workspace.journal(visits, "--places", "./p.csv")
        #expect(workspace.files(in: "v") == [".wend-journal.json", "Location/Places.base"])
    }

    @Test func aDryRunRemovesNothing() throws {
        try workspace.journal(Self.week)
        let before = try filesWithTraces()
        #expect(
            try workspace.journal(Self.week, "--places", "./p.csv", "--dry-run").lines.contains(
                "remove \(Self.clinicNote)"))
        #expect(try filesWithTraces() == before)
    }

    @Test(arguments: [
        ("v/Location/Tracks/2024/2024-03-04 Track.gpx", "<!-- mine -->\n"), (clinicNote, "<!-- wend:begin -->\n"),
    ])
    func whatCannotBeCleanedIsAnError(path: String, addition: String) throws {
        try workspace.journal(Self.week, "--gpx")
        try append(addition, to: path)
        let run = try workspace.journal(Self.week, "--places", "./p.csv")
        #expect(run.status == 1 && run.errors.contains(path))
        #expect(try workspace.read(path).hasSuffix(addition))
    }

    @Test func aTripToAPrivatePlaceLeavesNoFileName() throws {
        let nights = [("01T00:00", "03T08:00"), ("05T18:00", "09T08:00")].map {
            Sample.visit($0, $1).adding(["label": "home"])
        }
        let records = nights + [Sample.visit("03T13:00", "05T12:00", "Secret Spa", at: Sample.prague)]
        try workspace.write("home.csv", "name,lat,lon,role\nHome,52.52,13.405,home\n")
        try workspace.journal(records, "--places", "./home.csv")
        #expect(workspace.files(in: "v").count { $0.contains("Prague") } == 2)
        try workspace.write("p.csv", "name,lat,lon,radius,role\nMine,50.081,14.421,400,private\n")
        try workspace.journal(records, "--places", "./home.csv", "--places", "./p.csv")
        #expect(
            try workspace.files(in: "v").filter { try ($0 + workspace.read("v/\($0)")).contains(/Prague|Secret/) } == []
        )
    }

    private static func shop(named name: String?) -> [JSONValue] {
        ["01", "02", "03"].map { Sample.visit("\($0)T09:00", "\($0)T10:00", name, at: clinic) }
    }

    @Test func aPlaceWithANewNameLosesItsOldNote() throws {
        try workspace.journal(Self.shop(named: nil))
        try workspace.journal(Self.shop(named: "Studio"))
        #expect(placeNotes == ["Studio.md"])

        try append("Mine.\n", to: "v/Location/Places/Studio.md")
        try workspace.journal(Self.shop(named: "Atelier"))
        #expect(placeNotes == ["Atelier.md"])
        let note = try workspace.read("v/Location/Places/Atelier.md")
        #expect(note.contains("# Atelier\n") && note.hasSuffix("-->\nMine.\n") && !note.contains("Studio"))

        try workspace.write("v/Location/Places/Loft.md", "Other words.\n")
        #expect(try workspace.journal(Self.shop(named: "Loft")).errors.contains("Atelier.md"))
        #expect(try workspace.read("v/Location/Places/Atelier.md") == "Mine.\n")
        #expect(try workspace.read("v/Location/Places/Loft.md").contains("Other words."))
    }

    @Test(arguments: ["Work.md", "Town/Treptow place 1.md", "Town/Work.md"])
    func aNoteThatTheUserNamedOrMovedOutlivesANewName(path: String) throws {
        try workspace.journal(Self.shop(named: nil))
        try move("Treptow place 1.md", to: path)
        try workspace.journal(Self.shop(named: "Studio"))
        #expect(placeNotes == [path])
        #expect(try workspace.day("02").contains("[[Location/Places/\(path.dropLast(3))|Studio]]"))
    }

    @Test func theNoteOfANeighbourFromOtherInputsStays() throws {
        try workspace.journal([Sample.visit("02T09:00", "02T10:00", "Florist", at: (52.5003, 13.45))])
        try workspace.journal(
            ["01", "03"].map { Sample.visit("\($0)T09:00", "\($0)T10:00", "Baker", at: Self.clinic) })
        #expect(placeNotes == ["Baker.md", "Florist.md"])
    }

    @Test func theBaseFiltersOnThePathFromTheVaultsRoot() throws {
        try workspace.journal(Sample.weekend)
        #expect(try workspace.read("v/Location/Places.base").contains("\"Location/Places\""))
        try workspace.write(".obsidian/app.json", "{}")
        try workspace.journal(Sample.weekend)
        #expect(try workspace.read("v/Location/Places.base").contains("\"v/Location/Places\""))
    }
}
