import Testing
import WendTestSupport

/// A placeholder such as `Reykjavík place 2` is the name of a note, and so must not pass to another place.
@Suite struct KeptNumberTests {
    private static let spots = (0..<4).map { (lat: 64.13, lon: -21.9 + Double($0) * 0.012) }

    /// Three visits to each of those spots, one spot after the other, an hour each day from `firstDay` on.
    private static func visits(to numbers: [Int], firstDay: Int) -> String {
        numbers.flatMap { [$0, $0, $0] }.enumerated().map { offset, number in
            let day = (firstDay + offset).padded(2)
            return EditedArchive.visit("\(day)T10:00", "\(day)T11:00", spots[number])
        }.joined()
    }

    /// The title of each spot that is shown.
    private func titles(in archive: EditedArchive) throws -> [Int: String] {
        try archive.timeline().stays.reduce(into: [:]) { titles, stay in
            if let spot = Self.spots.firstIndex(where: { abs($0.lon - (stay.lon ?? 0)) < 0.001 }) {
                titles[spot] = stay.title
            }
        }
    }

    private func archive() throws -> (EditedArchive, titles: [Int: String]) {
        let archive = try EditedArchive(Self.visits(to: [0, 1, 2], firstDay: 15))
        let titles = try titles(in: archive)
        try #require((0..<3).map { titles[$0]?.suffix(7) } == ["place 1", "place 2", "place 3"])
        return (archive, titles)
    }

    @Test func anOlderImportKeepsThemAndAddsItsOwnPlacesAfterThem() throws {
        let (archive, before) = try archive()
        try archive.add(Self.visits(to: [3, 2], firstDay: 1))
        let after = try titles(in: archive)
        #expect(after.filter { $0.key < 3 } == before && after[3]?.hasSuffix("place 4") == true)
        #expect(archive.run("edits").output.contains("Kept the numbers of 3 places"))
    }

    @Test func aLaterImportNeedsNoCorrection() throws {
        let (archive, before) = try archive()
        try archive.add(Self.visits(to: [3], firstDay: 25))
        #expect(try titles(in: archive).filter { $0.key < 3 } == before && archive.ids.isEmpty)
    }

    @Test(arguments: [["--role", "private"], ["--delete"]])
    func anEditThatTakesAPlaceAwayKeepsTheOthers(edit: [String]) throws {
        let (archive, before) = try archive()
        #expect(archive.run("edit", ["--at", "2024-01-15 10:30"] + edit).status == 0)
        let after = try titles(in: archive)
        #expect(after[0] != before[0] && after[2] == before[2] && archive.ids == [1])
        try archive.edit("--revert", "1")
        #expect(try titles(in: archive) == before)
    }

    @Test func aRememberedPrivatePlaceKeepsTheOthers() throws {
        let (archive, before) = try archive()
        try archive.workspace.write("p.csv", "name,lat,lon,radius,role\nMine,64.13,-21.9,100,private\n")
        try archive.edit("--remember", "./p.csv")
        #expect(try titles(in: archive) == before.filter { $0.key > 0 })
    }

    @Test func aPlaceKeepsItsOwnWhenItsLongestStayIsDeleted() throws {
        let (archive, before) = try archive()
        try archive.add(EditedArchive.visit("28T10:00", "28T11:00", Self.spots[0]))
        try archive.edit("--at", "2024-01-15 10:30", "--delete")
        #expect(try titles(in: archive) == before)
    }

    @Test func takingBackAnEditKeepsThem() throws {
        let archive = try EditedArchive(Self.visits(to: [0], firstDay: 15))
        try archive.edit("--at", "2024-01-15 10:30", "--delete")
        try archive.add(Self.visits(to: [1], firstDay: 20))
        let before = try titles(in: archive)
        try archive.edit("--revert", "1")
        let after = try titles(in: archive)
        #expect(after[1] == before[1] && after[0]?.hasSuffix("place 2") == true)
    }
}
