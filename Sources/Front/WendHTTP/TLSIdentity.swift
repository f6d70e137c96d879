import WendIO
import WendModel

/// A server's certificate and private key, as the C strings that libmicrohttpd takes.
package final class TLSIdentity {
    private let certificateText: ByteBuffer
    private let keyText: ByteBuffer
    /// What to say when the library does not take them. It gives no reason.
    let rejection: Diagnostic

    package init(certificatePath: String, keyPath: String) throws {
        certificateText = try Self.contents(of: certificatePath)
        keyText = try Self.contents(of: keyPath)
        rejection = Diagnostic(
            "cannot serve HTTPS with this certificate and the key \(keyPath)", path: certificatePath,
            remedy: "both must be in PEM and belong together, and the key must have no passphrase")
    }

    var certificate: UnsafePointer<CChar> { Self.cString(in: certificateText) }
    var key: UnsafePointer<CChar> { Self.cString(in: keyText) }

    private static func contents(of path: String) throws -> ByteBuffer {
        let buffer = ByteBuffer()
        try File(reading: path).copy(to: buffer)
        return buffer
    }

    private static func cString(in buffer: ByteBuffer) -> UnsafePointer<CChar> {
        UnsafeRawPointer(buffer.paddedView.base).assumingMemoryBound(to: CChar.self)
    }
}
