import WendGeometry
import WendModel
import WendSyntax
import WendTestSupport

@testable import WendStreetSource
@testable import WendStreets

extension FuzzTarget {
    private static let blocks = {
        var blocks = StreetBlocks()
        blocks.addStay(at: InventedTown.position((0, 0)))
        return blocks.tileNumbers
    }()

    static func plan(in bytes: [UInt8]) -> Outcome {
        do {
            let plan = try FetchPlan(for: blocks, in: FileInMemory(bytes))
            let tiles = plan.parts.flatMap(\.tiles)
            guard plan.parts.allSatisfy({ $0.bytes.upperBound <= bytes.count }) else {
                return .brokenPromise("a request beyond the file")
            }
            let numbers = tiles.flatMap(\.numbers)
            guard Set(numbers).count == numbers.count else { return .brokenPromise("a tile is planned twice") }
            return tiles.allSatisfy { plan.header.isTile(Array(bytes[$0.bytes])) } ? .accepted : .refused
        } catch {
            return error is Diagnostic ? .refused : .brokenPromise("an error without a message: \(error)")
        }
    }

    static func draw(_ bytes: [UInt8]) -> Outcome {
        guard let picture = try? StreetPicture(of: VectorTile(bytes), isDetailed: true) else { return .refused }
        let rings = picture.shapes.values.joined().map {
            $0.clippedRing(from: .zero, to: .one).simplified(tolerance: 0.001)
        }
        let isInside = rings.allSatisfy {
            $0.count < 2 || ($0.bounds.low.min() > -0.001 && $0.bounds.high.max() < 1.001)
        }
        return isInside && !picture.json.pretty.isEmpty ? .accepted : .brokenPromise("a clipped shape leaves its tile")
    }
}

private final class FileInMemory: RangedFile {
    private let bytes: [UInt8]

    let name = "memory"
    var size: Int { bytes.count }

    init(_ bytes: [UInt8]) { self.bytes = bytes }

    func read(_ range: Range<Int>) -> [UInt8] { Array(bytes[range.clamped(to: bytes.indices)]) }
}
