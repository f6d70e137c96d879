import Testing
import WendKit
import WendTestSupport

/// A private place stays hidden where its circle or its dates take in only a part of what happened there.
@Suite struct PrivateEdgeTests {
    @Test func aStayThatIsPrivateOnlyInItsMiddleIsNoStopOfATrip() throws {
        var life = Life()
        life.sleep(at: .berlin, nights: 70)
        life.sleep(at: .prague, nights: 10)
        life.sleep(at: .berlin, nights: 70)
        let workspace = try life.workspace()
        #expect(workspace.wend("trips", "./in", "--json").output.contains("Prague"))

        try workspace.write(
            "p.csv", "name,lat,lon,role,from,until\nClinic,50.0872,14.4241,private,2023-03-16,2023-03-18\n")
        let output = workspace.wend("trips", "./in", "--json", "--places", "./p.csv").output
        #expect(output.contains("Berlin") && !output.contains("Prague"))
    }

    @Test(arguments: [["timeline", "--json"], ["places", "--json"], ["convert", "--reconcile", "--to", "jsonl"]])
    func aStayJustOutsideLosesTheNameThatTheUserGave(command: [String]) throws {
        let archive = try EditedArchive(
            EditedArchive.visit("01T10:00", "01T12:00", (64.12, -21.8))
                + EditedArchive.visit("02T10:00", "02T12:00", (64.1207, -21.8)))
        try archive.edit("--at", "2024-01-01 11:00", "--name", "Clinic")
        #expect(try archive.entry("02T11:00").name == "Clinic")

        try archive.workspace.write("p.csv", "name,lat,lon,radius,role\nMine,64.12,-21.8,50,private\n")
        let output = archive.run(command[0], command.dropFirst() + ["--places", "./p.csv"]).output
        #expect(output.contains("64.1207") && !output.contains("Clinic"))
    }

    @Test func aMoveToAPrivatePlaceLosesItsNote() throws {
        let archive = try EditedArchive(
            EditedArchive.visit("01T08:00", "01T09:40", (64.15, -21.8))
                + #"{"kind":"move","start":"2024-01-01T09:40:00Z","end":"2024-01-01T10:00:00Z","mode":"cycling"}"#
                + "\n"
                + EditedArchive.visit("01T10:00", "01T12:00", (64.12, -21.8)))
        try archive.edit("--at", "2024-01-01 09:50", "--note", "To the clinic")
        #expect(archive.run("timeline", ["--json"]).output.contains("clinic"))

        try archive.workspace.write("p.csv", "name,lat,lon,radius,role\nMine,64.12,-21.8,50,private\n")
        let output = archive.run("timeline", ["--json", "--places", "./p.csv"]).output
        #expect(output.contains("cycling") && !output.contains("clinic"))
    }
}
