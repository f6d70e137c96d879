import CWendMapPage
import WendIO
import WendModel

extension Exploration {
    /// One HTML file that loads nothing.
    package func writePage(to sink: any ByteSink, geography: some Geography, units: Units) throws {
        let parts = String(cString: wend_map_page())
            .replacing("{{style}}", with: String(cString: wend_map_style()))
            .replacing("{{script}}", with: Self.script)
            .split(separator: "{{data}}")
        let buffer = ByteBuffer()
        buffer.append(verbatim: String(parts[0]))
        var data = PageData(geography: geography, buffer: buffer, sink: sink)
        try data.write(self, units: units, withOutlines: true)
        buffer.append(verbatim: String(parts[1]))
        try sink.write(buffer.view)
    }

    /// The page's data as JSON, without the outlines, for a map that has a base of its own.
    package func writeCells(to sink: any ByteSink, geography: some Geography, units: Units) throws {
        let buffer = ByteBuffer()
        var data = PageData(geography: geography, buffer: buffer, sink: sink)
        try data.write(self, units: units, withOutlines: false)
        try sink.write(buffer.view)
    }

    /// The modules as one, in which they need not import each other.
    private static var script: String {
        String(cString: wend_map_script()).split(separator: "\n", omittingEmptySubsequences: false)
            .filter { !$0.hasPrefix("import ") }.joined(separator: "\n")
    }
}
