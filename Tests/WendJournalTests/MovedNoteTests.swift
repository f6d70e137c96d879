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
        try workspace.write("in.jsonl", Self.records.map { $0.pretty.replacing("\n", with: "") + "\n" }.joined())
        workspace.wend("import", "./in.jsonl", "--into", "./h.wend", "--yes")
        journal()
    }

    @discardableResult private func journal(of archive: String = "./h.wend", _ options: String...) -> Workspace.Run {
        workspace.wend(["journal", archive, "-o", "./v"] + options)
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
        let run = journal()
        #expect(run.status == 0 && !run.errors.contains("kept"))
        #expect(workspace.files(in: "v") == files)
        #expect(try workspace.read("v/\(new)") == text)
        #expect(try files.contains { try workspace.read("v/\($0)").contains("[[\(new.dropLast(3))") })
    }

    @Test func aMovedNoteIsWrittenAgainWithoutAPrivatePlace() throws {
        try move("2024/2024-03-20 Location.md", to: "Diary/Wednesday.md")
        #expect(try workspace.read("v/Diary/Wednesday.md").contains("21.3 km"))
        try workspace.write("p.csv", "name,lat,lon,radius,role\nClinic,52.4,13.2,300,private\n")
        journal("--places", "./p.csv")
        let text = try workspace.read("v/Diary/Wednesday.md")
        #expect(text.contains("Hidden") && !text.contains("Clinic") && !text.contains("21.3"))
    }

    @Test func theNameThatTheUserGaveOutlivesItsDay() throws {
        try move("2024/2024-03-17 Location.md", to: "Diary/Birthday.md")
        try workspace.write("p.csv", "name,lat,lon,radius,role\nHotel,50.08,14.42,300,private\n")
        let run = journal("--places", "./p.csv")
        #expect(try workspace.read("v/Diary/Birthday.md").isEmpty && run.errors.contains("Birthday.md"))
    }

    @Test func aMovedNoteLosesADayThatIsDeleted() throws {
        try move("2024/2024-03-17 Location.md", to: "Diary/Birthday.md")
        workspace.wend("edit", "./h.wend", "--span", "2024-03-16..2024-03-18", "--delete", "--yes")
        journal()
        #expect(try !workspace.read("v/Diary/Birthday.md").contains("Prague"))
    }

    @Test func aCopyOfATripOrAMonthOutlivesTheDeletionOfAStay() throws {
        let copies = try ["Trips/2024-03-16 Prague.md", "Months/2024-03 Location.md"].map {
            (path: "v/Keep/\($0)", text: try workspace.read("v/Location/\($0)"))
        }
        for copy in copies { try workspace.write(copy.path, copy.text) }
        workspace.wend("edit", "./h.wend", "--at", "2024-03-20 10:30", "--delete", "--yes")
        journal()
        #expect(try !workspace.day("20").contains("Clinic"))
        for copy in copies { #expect(try workspace.read(copy.path) == copy.text) }
    }

    @Test func aDeletionLeavesAnotherPersonsDaysInTheSameFolder() throws {
        try workspace.write("other.jsonl", workspace.read("in.jsonl").replacing("Hotel", with: "Camp"))
        workspace.wend("import", "./other.jsonl", "--into", "./other.wend", "--yes")
        journal(of: "./other.wend", "--folder", "Other", "--name", "Daily/{date} other")
        let own = ["journal", "./h.wend", "-o", "./v", "--folder", "Location", "--name", "Daily/{date} own"]
        workspace.wend(own)
        workspace.wend("edit", "./h.wend", "--span", "2024-03-16..2024-03-18", "--delete", "--yes")
        workspace.wend(own)
        #expect(workspace.files(in: "v/Daily").filter { $0.hasPrefix("2024-03-17") } == ["2024-03-17 other.md"])
    }

    @Test func theNoteOfAnotherArchiveIsNotTakenOver() throws {
        try move("2024/2024-03-17 Location.md", to: "Diary/Birthday.md")
        let text = try workspace.read("v/Diary/Birthday.md")
        try workspace.write("other.jsonl", workspace.read("in.jsonl").replacing("Hotel", with: "Camp"))
        workspace.wend("import", "./other.jsonl", "--into", "./other.wend", "--yes")
        journal(of: "./other.wend")
        #expect(try workspace.day("17").contains("Camp") && workspace.read("v/Diary/Birthday.md") == text)
    }

    @Test(arguments: ["./in.jsonl", "./h.wend"])
    func aNoteFromFilesIsFollowedToo(laterInput: String) throws {
        journal(of: "./in.jsonl")
        try move("2024/2024-03-20 Location.md", to: "Diary/Wednesday.md")
        try move("Months/2024-03 Location.md", to: "Reviews/March.md")
        #expect(try workspace.read("v/Reviews/March.md").contains("Clinic"))
        try workspace.write("p.csv", "name,lat,lon,radius,role\nClinic,52.4,13.2,300,private\n")
        journal(of: laterInput, "--places", "./p.csv")
        let text = try workspace.read("v/Diary/Wednesday.md")
        #expect(text.contains("Hidden") && !text.contains("Clinic") && !text.contains("21.3"))
        #expect(try workspace.read("v/Reviews/March.md").contains("Clinic") == false)
        #expect(!workspace.files(in: "v").contains { $0.hasSuffix("03-20 Location.md") || $0.contains("Months/") })
    }

    @Test func aMovedNoteOutsideThePeriodLosesAPrivatePlaceAndNothingElse() throws {
        journal(of: "./in.jsonl")
        for day in 1...20 { try move("2024/2024-03-\(day.padded(2)) Location.md", to: "Diary/\(day).md") }
        try workspace.write("p.csv", "name,lat,lon,radius,role\nClinic,52.4,13.2,300,private\n")
        journal(of: "./in.jsonl", "--since", "2024-03-22", "--places", "./p.csv")
        let text = try workspace.read("v/Diary/20.md")
        #expect(text.contains("Hidden") && text.contains("Home") && !text.contains("21.3"))
    }

    @Test func aCopyOfADayLosesAPrivatePlaceAndKeepsTheRest() throws {
        try workspace.write("v/Keep/Wednesday.md", workspace.day("20"))
        try workspace.write("p.csv", "name,lat,lon,radius,role\nClinic,52.4,13.2,300,private\n")
        journal("--places", "./p.csv")
        let text = try workspace.read("v/Keep/Wednesday.md")
        #expect(text.contains("Home") && !text.contains("Clinic") && !text.contains("21.3"))
    }

    @Test func aDayWithinAStayIsFollowedWhenASourceIsAdded() throws {
        let stay = Sample.visit("24T08:00", "26T09:00", "Hut", at: (52.6, 13.2))
        try workspace.journal([stay])
        try move("2024/2024-03-25 Location.md", to: "Diary/Rest.md")
        try workspace.journal([stay, Sample.visit("25T12:00", "25T13:00", "Bakery", at: (52.601, 13.2))])
        #expect(
            try workspace.read("v/Diary/Rest.md").contains("Bakery")
                && !workspace.files(in: "v").contains { $0.hasSuffix("03-25 Location.md") })
    }

    @Test func oneSharedRecordDoesNotMakeItTheSameHistory() throws {
        let shared = Sample.visit("25T08:00", "25T09:00", "Hut", at: (52.6, 13.2))
        let earlier = Sample.visit("24T08:00", "24T09:00", "Pool", at: (52.55, 13.37))
        try workspace.journal([shared, Sample.visit("25T12:00", "25T13:00", "Bakery", at: (52.5, 13.4))])
        try move("2024/2024-03-25 Location.md", to: "Diary/Hike.md")
        let text = try workspace.read("v/Diary/Hike.md")
        try workspace.journal([earlier], "--rebuild")
        try workspace.journal([earlier, shared, Sample.visit("25T15:00", "25T16:00", "Camp", at: (52.4, 13.4))])
        #expect(try workspace.day("25").contains("Camp") && workspace.read("v/Diary/Hike.md") == text)
    }

    @Test func theNoteOfOtherFilesIsNotTakenOver() throws {
        journal(of: "./in.jsonl")
        try move("2024/2024-03-17 Location.md", to: "Diary/Birthday.md")
        let text = try workspace.read("v/Diary/Birthday.md")
        let other = try workspace.read("in.jsonl").replacing("Hotel", with: "Camp").replacing("50.08", with: "50.09")
        try workspace.write("other.jsonl", other)
        journal(of: "./other.jsonl")
        #expect(try workspace.day("17").contains("Camp") && workspace.read("v/Diary/Birthday.md") == text)
    }

    @Test func anotherNameForTheDaysTakesEffect() throws {
        journal("--name", "Location/2024/{date} Day")
        #expect(workspace.files(in: "v").contains("Location/2024/2024-03-17 Day.md"))
    }
}
