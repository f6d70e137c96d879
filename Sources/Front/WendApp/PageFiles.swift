import CWendAppFiles
import WendHTTP
import WendIO

/// The page's files, which are part of the binary. No address leads to the disk.
enum PageFiles {
    private static let start = "app/index.html"
    private static let mediaTypes = [
        "html": "text/html", "js": "text/javascript", "css": "text/css", "svg": "image/svg+xml",
    ]

    /// By their paths in Templates.
    static var texts: [String: String] {
        let files = UnsafeBufferPointer(start: wend_app_files(), count: wend_app_file_count())
        return Dictionary(uniqueKeysWithValues: files.map { (String(cString: $0.name), String(cString: $0.text)) })
    }

    static var routes: [String: Route] {
        var routes: [String: Route] = [:]
        for (name, text) in texts {
            let response = HTTPResponse(
                type: "\(mediaTypes[name.fileExtension] ?? "text/plain"); charset=utf-8", text: text)
            routes[name == start ? "/" : "/" + name] = Route(method: "GET") { _ in response }
        }
        return routes
    }
}
