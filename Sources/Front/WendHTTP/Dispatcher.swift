import CMicroHTTP

/// Translates between libmicrohttpd's connections and wend's requests and responses.
final class Dispatcher {
    private typealias Values = [(name: String, value: String)]

    let library: wend_mhd
    let handler: HTTPServer.Handler

    init(library: wend_mhd, handler: @escaping HTTPServer.Handler) {
        self.library = library
        self.handler = handler
    }

    func request(on connection: OpaquePointer?, method: String, path: String) -> HTTPRequest {
        var request = HTTPRequest(method: method, path: path)
        request.query = Dictionary(values(wend_mhd_query, of: connection)) { _, last in last }
        request.headers = Dictionary(values(wend_mhd_headers, of: connection).map { ($0.lowercased(), $1) }) {
            "\($0), \($1)"
        }
        return request
    }

    /// A reply that cannot be made whole is not sent, and its connection is closed.
    func send(_ response: HTTPResponse, on connection: OpaquePointer?) -> MHD_Result {
        let made: OpaquePointer? =
            switch response.body {
            case .bytes(let bytes): wend_mhd_response_of_bytes(library, bytes, bytes.count)
            case .file(let file):
                file.status.flatMap { status in
                    file.duplicateDescriptor().flatMap { wend_mhd_response_of_file(library, $0, UInt64(status.size)) }
                }
            }
        guard let made else { return wend_mhd_close }
        defer { wend_mhd_release(library, made) }
        guard response.headers.allSatisfy({ wend_mhd_add_header(library, made, $0.key, $0.value) }) else {
            return wend_mhd_close
        }
        return wend_mhd_queue(library, connection, response.status.rawValue, made)
    }

    private func values(_ kind: MHD_ValueKind, of connection: OpaquePointer?) -> Values {
        var values = Values()
        withUnsafeMutablePointer(to: &values) { list in
            wend_mhd_each_value(library, connection, kind, list) { list, _, name, nameSize, value, valueSize in
                func text(_ start: UnsafePointer<CChar>?, _ size: Int) -> String {
                    String(
                        decoding: UnsafeRawBufferPointer(start: start, count: start == nil ? 0 : size), as: UTF8.self)
                }
                list?.assumingMemoryBound(to: Values.self).pointee.append(
                    (text(name, nameSize), text(value, valueSize)))
                return wend_mhd_go_on
            }
        }
        return values
    }
}
