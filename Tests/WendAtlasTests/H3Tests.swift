import Foundation
import Testing
import WendAtlas
import WendModel
import WendTestSupport

@Suite struct H3Tests {
    /// The rows that Tools/atlas/h3_record.py recorded.
    private static func recordedRows() throws -> [[Substring]] {
        let file = URL(filePath: #filePath).deletingLastPathComponent().appending(path: "Fixtures/h3.txt")
        return try String(contentsOf: file, encoding: .utf8).split(separator: "\n").dropFirst().map {
            $0.split(separator: " ")
        }
    }

    @Test func agreesWithTheReferenceLibrary() throws {
        let rows = try Self.recordedRows()
        #expect(rows.count > 150)
        for row in rows {
            let numbers = try (row[..<2] + row[4...]).map { try #require(Double($0)) }
            let resolution = try #require(row[2].dropFirst().first?.hexDigitValue)
            let cell = H3Cell(containing: position(numbers[0], numbers[1]), resolution: resolution)
            try #require(cell.description == row[2])
            #expect(cell.parent(at: resolution / 2).description == row[3])

            let shape = cell.shape
            #expect(abs(shape.squareKilometres / numbers[2] - 1) < 1e-5, "\(cell)")
            let expected = stride(from: 3, to: numbers.count, by: 2).map { position(numbers[$0], numbers[$0 + 1]) }
            // The ring may start at another vertex.
            let start = try #require(shape.boundary.firstIndex { $0.isWithin(0.03, of: expected[0]) }, "\(cell)")
            let ring = shape.boundary[start...] + shape.boundary[..<start]
            try #require(ring.elementsEqual(expected) { $0.isWithin(0.03, of: $1) }, "\(cell)")
        }
    }

    @Test func aCellHoldsItsOwnCentre() throws {
        var random = Chance(seed: 8)
        for round in 0..<2000 {
            let cell = H3Cell(containing: random.position(in: .world), resolution: round % 16)
            try #require(H3Cell(containing: cell.shape.centre, resolution: cell.resolution) == cell)
            try #require(H3Cell(path: cell.path, resolution: cell.resolution) == cell)
        }
    }
}
