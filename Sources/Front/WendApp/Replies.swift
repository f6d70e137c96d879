import WendHTTP
import WendIO
import WendModel
import WendSyntax

/// An error that has a status of its own. Any other is a bad request.
struct Refusal: Error {
    let status: HTTPResponse.Status
    let problem: Diagnostic
}

extension HTTPResponse {
    init(_ status: Status = .ok, json value: some JSONConvertible) {
        let buffer = ByteBuffer()
        value.json.write(to: buffer)
        self.init(status, jsonText: buffer)
    }

    init(_ status: Status = .ok, jsonText: ByteBuffer) {
        self.init(status, type: "application/json", body: .bytes(Array(jsonText.view)))
    }

    init(_ status: Status, problem: Diagnostic) { self.init(status, json: JSONValue(["error": problem.description])) }

    init(refusing error: any Error) {
        let refusal = error as? Refusal ?? Refusal(status: .badRequest, problem: Diagnostic(describing: error))
        self.init(refusal.status, problem: refusal.problem)
    }

    init(_ download: Download) {
        self.init(type: "application/octet-stream", body: .file(download.file))
        headers["Content-Disposition"] = "attachment; filename=\"\(download.name)\""
        guard !download.remarks.isEmpty else { return }
        headers["Wend-Remarks"] = download.remarks.joined(separator: " ").percentEncoded(keeping: ".,:")
    }
}
