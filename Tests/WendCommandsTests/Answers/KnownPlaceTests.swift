import Foundation
import Testing
import WendTestSupport
import WendTimeline

@Suite struct KnownPlaceTests {
    private static func visit(_ hour: Int, _ lat: Double, _ more: String) -> String {
        EditedArchive.visit("01T\(hour):00", "01T\(hour):50", (lat, -21.9), more)
    }

    private func visits(to name: String, in archive: EditedArchive) -> [Int?] {
        (archive.run("places", "--find", name, "--json").json["places"] as? [[String: Any]] ?? []).map {
            $0["visits"] as? Int
        }
    }

    /// The gym is known by a name, by an id, or by its position alone. The stay next door has a name of its own.
    @Test(
        arguments: [#","name":"Gym""#, #","place_id":"g1""#, ""],
        [["--at", "2024-01-01 14:10"], ["--span", "2024-01-01 14:00..2024-01-01 14:50"]])
    func aStayJoinsTheNamedPlace(identity: String, aim: [String]) throws {
        let archive = try EditedArchive(
            Self.visit(10, 64.1, identity) + Self.visit(12, 64.12, #","name":"Home""#)
                + Self.visit(14, 64.1012, #","name":"Bakery","place_id":"b1""#))
        try archive.edit("--at", "2024-01-01 10:10", "--name", "Sólar Gym")
        #expect(archive.run("edit", aim + ["--stay", "solar gym"]).lines.joined().contains("at “Sólar Gym”"))
        #expect(visits(to: "gym", in: archive) == [2] && visits(to: "bakery", in: archive).isEmpty)
    }

    @Test func aStayJoinsAPlaceThatTheUserAdded() throws {
        let archive = try EditedArchive()
        try archive.edit("--span", "2024-01-01 14:00..2024-01-01 15:00", "--stay", "64.15,-21.9", "--name", "Cabin")
        try archive.edit("--at", "2024-01-02 10:00", "--stay", "Cabin")
        #expect(visits(to: "cabin", in: archive) == [2])
    }

    @Test(arguments: [("Shop", "fits 2 places"), ("Shob", "did you mean 'Shop'"), ("Clinic", "no place is called")])
    func aNameMustFitOneVisiblePlace(name: String, problem: String) throws {
        let archive = try EditedArchive(
            Self.visit(10, 64.1, #","name":"Shop""#) + Self.visit(12, 64.12, #","name":"Shop""#)
                + Self.visit(14, 64.16, #","name":"Clinic""#))
        try archive.edit("--at", "2024-01-01 14:10", "--role", "private")
        #expect(archive.run("edit", "--at", "2024-01-01 10:10", "--stay", name).errors.contains(problem))
        #expect(archive.ids.count == 1)
    }

    @Test func doubtsAreWeighedAndLeaveWhenSettled() throws {
        let archive = try EditedArchive(
            Self.visit(10, 64.1, "") + moveLine("2024-01-01T10:50", "2024-01-01T11:00", #""distance":2300"#)
                + Self.visit(11, 64.12, "") + Self.visit(20, 64.3, ""))
        func kinds() -> [String?] {
            (archive.run("doubts", "--json").json["entries"] as? [[String: Any]] ?? []).map { $0["kind"] as? String }
        }
        #expect(kinds() == ["gap", "move"])
        try archive.edit("--at", "2024-01-01 10:55", "--confirm")
        #expect(kinds() == ["gap"])
        try archive.edit("--span", "2024-01-01 11:50..2024-01-01 20:00", "--mode", "driving")
        try archive.edit("--at", "2024-01-01 11:10", "--delete")
        #expect(kinds().isEmpty)
    }
}
