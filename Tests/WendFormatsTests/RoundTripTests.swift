import Testing
import WendActions
import WendAtlas
import WendCleaning
import WendExport
import WendIO
import WendKit
import WendReading
import WendTestSupport

/// Holds every format that can be both written and read to what it declares.
@Suite struct RoundTripTests {
    static let twoWay = Pipeline.withAllFormats().registry.writable.filter { $0 is any ReadableFormat }.map(\.name)

    @Test(arguments: twoWay, 1...4) func keepsWhatItDeclares(name: String, seed: Int) throws {
        var chance = Chance(seed: seed)
        let pipeline = Pipeline.withAllFormats()
        let capabilities = try pipeline.registry.writer(named: name).capabilities
        let original = chance.records()
        let bytes = try original.written(as: name)
        let unheld = RecordFields.all.subtracting(capabilities.fields).union(capabilities.roundedFields)
        let expected = try Records(original.history.keeping(capabilities.kinds).removing(unheld, spool: pipeline.spool))

        var settings = InputSettings(geography: Atlas.builtIn)
        (settings.isForRewriting, settings.zone) = (true, .fixed(.utc))
        for pieceSize in [1, 7, 300, 1 << 16] {
            var (read, notes) = try Records.read(bytes, as: name, pieceSize: pieceSize, settings: settings)
            #expect(notes.isEmpty, "its own file has nothing to skip or leave unread")
            read.points.sort { $0.time < $1.time }
            (read.visits, read.moves) = (read.visits.sortedByStart(), read.moves.sortedByStart())
            read = try Records(read.history.removing(unheld, spool: pipeline.spool))
            #expect(read.points == expected.points)
            #expect(read.visits == expected.visits)
            #expect(read.moves == expected.moves)
            #expect(Set(read.shapes) == Set(expected.shapes))
        }
    }

    @Test(arguments: twoWay) func recognisesItsOwnFile(name: String) throws {
        var chance = Chance(seed: 5)
        let workspace = try Workspace()
        try workspace.write("file", chance.records().written(as: name))
        let inputs = workspace.wend("inspect", "./file", "--json").json["inputs"] as? [[String: String]]
        #expect(inputs == [["path": "file", "format": name]])
    }
}
