import WendIO
import WendModel

/// Takes a request's body: a small one into memory, and an import into a temporary file without a name.
final class RequestBody: ByteSink {
    /// In bytes, for every body but an import. It is ample for a correction or a places file.
    private static let limit = 1 << 20

    let bytes = ByteBuffer()
    /// The file that takes a body of any size. Nil for a limited body.
    private let spill: File?

    init(isLimited: Bool) throws { spill = isLimited ? nil : try File.scratch() }

    func write(_ piece: ByteView) throws {
        if let spill { return try spill.write(piece) }
        guard bytes.count + piece.count <= Self.limit else {
            throw Refusal(
                status: .contentTooLarge, problem: Diagnostic("the request is larger than \(Self.limit >> 20) MB"))
        }
        bytes.append(piece)
    }

    /// All of it as a file.
    func file() throws -> File {
        if let spill { return spill }
        let file = try File.scratch()
        try file.write(bytes.view)
        return file
    }
}
