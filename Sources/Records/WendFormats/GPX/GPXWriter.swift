import WendFormatCore
import WendFormatSupport
import WendIO
import WendSyntax

/// Writes GPX 1.1 in the order of its schema: waypoints, routes, tracks.
extension GPX {
    func write(_ history: History, to output: Output) throws {
        try output.write(
            """
            <?xml version="1.0" encoding="UTF-8"?>
            <gpx version="1.1" creator="wend" xmlns="http://www.topografix.com/GPX/1/1" \
            xmlns:gpxtpx="http://www.garmin.com/xmlschemas/TrackPointExtension/v2" xmlns:wend="\(GPX.namespace)">

            """)
        if output.captions.creditsOpenStreetMap {
            try output.write("<metadata><desc>\(Captions.credit)</desc></metadata>\n")
        }
        let plan = try TrackPlan(history, captions: output.captions)
        var tracked = Set(plan.stretches.compactMap(\.move))
        for visit in history.visits { try output.encode { $0.append(waypoint: visit) } }
        for shape in history.shapes where shape.positions.count == 1 { try output.encode { $0.append(marker: shape) } }
        for (index, move) in history.moves.enumerated() where !tracked.contains(index) {
            try output.encode(weight: 1 + move.route.count) { $0.append(route: move) }
        }
        for shape in history.shapes where shape.positions.count > 1 {
            try output.encode(weight: shape.positions.count) { $0.append(route: shape) }
        }
        for stretch in plan.stretches {
            let move = stretch.move.map { history.moves[$0] }
            for points in try stretch.tracks(of: history.points) {
                // A move with several tracks is stated in the first only, so that it reads back once.
                let statesMove = stretch.move.flatMap { tracked.remove($0) } != nil
                let head = GPXTrackHead(
                    date: stretch.date, caption: plan.caption(of: stretch), move: move, statesMove: statesMove)
                try writeTrack(points, head: head, to: output)
            }
        }
        try output.write("</gpx>\n")
    }

    private func writeTrack(_ points: PointSeries, head: GPXTrackHead, to output: Output) throws {
        var previous: Instant?
        for block in points.blocks {
            try output.encode(weight: block.count) { [previous] buffer in
                let points = try block.load()
                if previous == nil, let first = points.first {
                    buffer.append(head, like: first)
                }
                var last = previous ?? block.first
                for point in points {
                    if point.time - last > TrackPlan.longGap { buffer.append("</trkseg>\n<trkseg>\n") }
                    buffer.append(trackPoint: point)
                    last = point.time
                }
            }
            previous = block.last
        }
        try output.encode(weight: 0) { $0.append("</trkseg></trk>\n") }
    }
}
