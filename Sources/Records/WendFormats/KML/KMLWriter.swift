import WendFormatCore
import WendFormatSupport
import WendIO
import WendSyntax

/// Writes KML 2.2, with a folder for each kind of record.
extension KML {
    static let folders = ["Visits", "Moves", "Shapes", "Tracks"]
    static let styles = ["track", "move"]
    /// The most points in one `gx:Track`. It lists all times, then all positions and so on, so it is made in memory.
    private static let mostPointsInTrack = 5000

    func write(_ history: History, to output: Output) throws {
        func writeFolder<Item>(_ name: String, of items: [Item], each write: (Item) throws -> Void) throws {
            guard !items.isEmpty else { return }
            try output.write("<Folder><name>\(name)</name>\n")
            try items.forEach(write)
            try output.write("</Folder>\n")
        }

        let fields = KMLColumn.written.map { "<gx:SimpleArrayField name=\"\($0.rawValue)\" type=\"\($0.type)\"/>\n" }
        try output.write(
            """
            <?xml version="1.0" encoding="UTF-8"?>
            <kml xmlns="http://www.opengis.net/kml/2.2" xmlns:gx="http://www.google.com/kml/ext/2.2" \
            xmlns:wend="\(KML.namespace)">
            <Document>\(output.captions.creditsOpenStreetMap ? "<description>\(Captions.credit)</description>" : "")
            <Style id="track"><LabelStyle><scale>0</scale></LabelStyle>\
            <LineStyle><color>ffd9772b</color><width>3</width></LineStyle></Style>
            <Style id="move"><LineStyle><color>cc2b8cf2</color><width>2</width></LineStyle></Style>
            <Schema id="fix">
            \(fields.joined())</Schema>

            """)
        try writeFolder("Visits", of: history.visits) { visit in try output.encode { $0.append(placemark: visit) } }
        try writeFolder("Moves", of: history.moves) { move in
            try output.encode(weight: 1 + move.route.count) { $0.append(placemark: move) }
        }
        try writeFolder("Shapes", of: history.shapes) { shape in
            try output.encode(weight: shape.positions.count) { $0.append(placemark: shape) }
        }
        let plan = try TrackPlan(History(points: history.points), captions: output.captions)
        try writeFolder("Tracks", of: plan.stretches) { day in
            for points in try day.tracks(of: history.points) {
                try writeTrack(points, date: day.date, caption: plan.caption(of: day), to: output)
            }
        }
        try output.write("</Document>\n</kml>\n")
    }

    private func writeTrack(_ series: PointSeries, date: CalendarDate, caption: Captions.Track?, to output: Output)
        throws
    {
        for start in stride(from: 0, to: series.count, by: Self.mostPointsInTrack) {
            let part = try series.selecting([start..<min(start + Self.mostPointsInTrack, series.count)])
            try output.encode(weight: part.count) { buffer in
                var points: [Point] = []
                try part.forEachBatch { points += $0 }
                if start == 0 { buffer.appendPlacemarkHead(like: points[0], date: date, caption: caption) }
                var first = 0
                for next in 1...points.count
                where next == points.count || points[next].time - points[next - 1].time > TrackPlan.longGap {
                    buffer.append(track: points[first..<next])
                    first = next
                }
            }
        }
        try output.encode(weight: 0) { $0.append("</gx:MultiTrack></Placemark>\n") }
    }
}
