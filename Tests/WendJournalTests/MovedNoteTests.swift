import Foundation
import Testing
import WendKit
import WendTestSupport

/// A note that the user renames or moves stays the note of its day, trip or month.
@Suite struct MovedNoteTests {
    private static let clinic = (lat: 52.4, lon: 13.2)
    /// Two weeks at home, a weekend in Prague, and a morning at a clinic.
    private static let records = [
        Sample.visit("01T00:00", "16T08:00", "Home"), Sample.visit("16T13:00", "18T10:00", "Hotel", at: Sample.prague),
        Sample.visit("18T15:00", "20T08:00", "Home"), Sample.move("20T08:00", "20T08:40", "driving", metres: 21_300),
        Sample.visit("20T08:40", "20T11:00", "Clinic", at: clinic), Sample.visit("20T12:00", "22T08:00", "Home"),
    ]

    private let workspace: Workspace

    init() throws {
        workspace = try Workspace()
        try workspace.journal(Self.records)
    }

    private func move(_ old: String, to new: String) throws {
        let target = workspace.path("v/\(new)")
        try FileManager.default.createDirectory(
            atPath: (target as NSString).deletingLastPathComponent, withIntermediateDirectories: true)
        try FileManager.default.moveItem(atPath: workspace.path("v/Location/\(old)"), toPath: target)
    }

    @Test(arguments: [
        ("2024/2024-03-17 Location.md", "Location/2024/Birthday.md"), ("2024/2024-03-22 Location.md", "Diary/Last.md"),
        ("2024/2024-03-01 Location.md", "First.md"), ("2024/2024-03-20 Location.md", "Diary/2024-03-20 Location.md"),
        ("Trips/2024-03-16 Prague.md", "Location/Trips/Weekend.md"),
        ("Trips/2024-03-16 Prague.md", "Travel/Weekend.md"),
        ("Months/2024-03 Location.md", "Reviews/March.md"),
    ])
    func itIsFollowedAndLinkedTo(old: String, new: String) throws {
        try move(old, to: new)
        let (files, text) = (workspace.files(in: "v"), try workspace.read("v/\(new)"))
        let run = try workspace.journal(Self.records)
        #expect(run.status == 0 && !run.errors.contains("kept"))
        #expect(workspace.files(in: "v") == files)
        #expect(try workspace.read("v/\(new)") == text)
        #expect(try files.contains { try workspace.read("v/\($0)").contains("[[\(new.dropLast(3))") })
    }

    @Test func aMovedNoteIsWrittenAgainWithoutAPrivatePlace() throws {
        try move("2024/2024-03-20 Location.md", to: "Diary/Wednesday.md")
        #expect(try workspace.read("v/Diary/Wednesday.md").contains("21.3 km"))
        try workspace.write("p.csv", "name,lat,lon,radius,role\nClinic,52.4,13.2,300,private\n")
        try workspace.journal(Self.records, "--places", "./p.csv")
        let text = try workspace.read("v/Diary/Wednesday.md")
        #expect(text.contains("Hidden") && !text.contains("Clinic") && !text.contains("21.3"))
    }

    @Test func theNameThatTheUserGaveOutlivesItsDay() throws {
        try move("2024/2024-03-17 Location.md", to: "Diary/Birthday.md")
        try workspace.write("p.csv", "name,lat,lon,radius,role\nHotel,50.08,14.42,300,private\n")
        let run = try workspace.journal(Self.records, "--places", "./p.csv")
        #expect(try workspace.read("v/Diary/Birthday.md").isEmpty && run.errors.contains("Birthday.md"))
    }

    @Test func anotherNameForTheDaysTakesEffect() throws {
        try workspace.journal(Self.records, "--name", "Location/2024/{date} Day")
        #expect(workspace.files(in: "v").contains("Location/2024/2024-03-17 Day.md"))
    }
}
