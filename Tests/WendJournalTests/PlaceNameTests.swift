import Foundation
import Testing
import WendSyntax
import WendTestSupport

/// What the journal says of a place that the source gives no name: its district, and a link to a web map.
@Suite struct PlaceNameTests {
    private static let kreuzberg = (lat: 52.4996, lon: 13.4034)
    private static let charlottenburg = (lat: 52.5167, lon: 13.2833)
    private static let regular = ["01", "02", "03"].map { Sample.visit("\($0)T08:00", "\($0)T09:00", at: kreuzberg) }
    private static let once = Sample.visit("03T14:00", "03T15:00", at: charlottenburg)

    private let workspace: Workspace

    init() throws { workspace = try Workspace() }

    @Test func namelessPlacesGoByTheirDistricts() throws {
        try workspace.journal(Self.regular + [Self.once])
        #expect(workspace.files(in: "v/Location/Places") == ["Kreuzberg place 1.md"])
        #expect(try workspace.read("v/Location/Places/Kreuzberg place 1.md").contains("Kreuzberg, Berlin, Germany"))
        #expect(try workspace.day("03").contains("** A place in Charlottenburg, Berlin · "))
    }

    @Test func aNoteNamedAfterTheTownIsKeptUp() throws {
        let (earlier, fresh) = ("v/Location/Places/Berlin place 1.md", "v/Location/Places/Kreuzberg place 1.md")
        try workspace.journal(Self.regular)
        try workspace.write(earlier, workspace.read(fresh).replacing("Kreuzberg", with: "Berlin") + "Mine.\n")
        try FileManager.default.removeItem(atPath: workspace.path(fresh))

        try workspace.journal(Self.regular + [Sample.visit("04T08:00", "04T09:00", at: Self.kreuzberg)])
        #expect(workspace.files(in: "v/Location/Places") == ["Berlin place 1.md"])
        let note = try workspace.read(earlier)
        #expect(note.contains("**4 visits**") && note.hasSuffix("Mine.\n"))
        #expect(try workspace.day("04").contains("[[Location/Places/Berlin place 1|"))
    }

    @Test func aPlaceIDLeadsToGoogleAndAnyOtherPlaceToOpenStreetMap() throws {
        try workspace.journal(Self.regular.map { $0.adding(["place_id": "ChIJ-a_b"]) } + [Self.once])
        let google = "https://www.google.com/maps/search/?api=1&query=52.49960%2C13.40340&query_place_id=ChIJ-a_b"
        #expect(try workspace.read("v/Location/Places/Kreuzberg place 1.md").contains("[Google Maps](\(google))"))
        let marker = "https://www.openstreetmap.org/?mlat=52.51670&mlon=13.28330#map=18/52.51670/13.28330"
        let day = try workspace.day("03")
        #expect(day.contains("[OpenStreetMap](\(marker))"))
        #expect(!day.contains("google"), "a place with a note has its link there")
    }

    @Test(arguments: [("a) [b](c&d\n#", "&query_place_id=a%29%20%5Bb%5D%28c%26d%0A%23)"), ("1234", "[OpenStreetMap](")])
    func anOddPlaceIDBreaksNoLink(id: String, expected: String) throws {
        try workspace.journal([Self.once.adding(["place_id": id])])
        #expect(try workspace.day("03").contains(expected))
    }

    @Test(arguments: [nil, "ChIJsecret"]) func linksToAPrivatePlaceLeaveNotesOfOtherInputs(id: String?) throws {
        try workspace.journal(Self.regular + [Self.once.adding(["place_id": id])])
        #expect(try workspace.day("03").contains("13.28330"))
        try workspace.write("p.csv", "name,lat,lon,radius,role\nMine,52.5167,13.2833,200,private\n")
        try workspace.journal([Sample.visit("20T08:00", "20T09:00", at: Self.kreuzberg)], "--places", "./p.csv")
        let day = try workspace.day("03")
        #expect(day.contains("Kreuzberg") && !day.contains(/13\.2833|ChIJsecret|Charlottenburg/))
    }

    @Test func aVisitBesideAPrivateCircleDoesNotLinkToWhatItHolds() throws {
        let outside = Sample.visit("04T14:00", "04T15:00", at: (52.5197, 13.2833))
        try workspace.write("p.csv", "name,lat,lon,radius,role\nMine,52.5167,13.2833,200,private\n")
        try workspace.journal(
            [Self.once, outside].map { $0.adding(["place_id": "ChIJsecret"]) }, "--places", "./p.csv")
        let day = try workspace.day("04")
        #expect(day.contains("[OpenStreetMap](") && !day.contains("ChIJsecret"))
    }

    @Test(arguments: [(51.05, 13.74, true), (52.40, 13.06, false)])
    func onlyAWideSketchHasRegionBorders(latitude: Double, longitude: Double, isDrawn: Bool) throws {
        try workspace.journal([Self.regular[0], Sample.visit("01T14:00", "01T15:00", at: (latitude, longitude))])
        #expect(try workspace.read(Workspace.sketchPath("01")).contains(#"stroke-width="1"/>"#) == isDrawn)
    }

    @Test func aRenamedNoteStaysWithItsPlaceWhenAStayIsDeleted() throws {
        try workspace.journal(Self.regular + [Self.once])
        workspace.wend("import", "./in.jsonl", "--into", "./h.wend", "--yes")
        try FileManager.default.moveItem(
            atPath: workspace.path("v/Location/Places/Kreuzberg place 1.md"),
            toPath: workspace.path("v/Location/Places/Gym.md"))
        #expect(workspace.wend("edit", "./h.wend", "--at", "2024-03-02T08:30:00Z", "--delete").status == 0)
        workspace.wend("journal", "./h.wend", "-o", "./v")
        #expect(try workspace.read("v/Location/Places/Gym.md").contains("**2 visits**"))
        #expect(try workspace.day("01").contains("[[Location/Places/Gym|Gym]]"))
    }
}
