import WendIO
import WendMap
import WendModel
import WendReading
import WendStory
import WendSyntax

/// An exploration map that was written.
package struct MapExport {
    package enum Format: String, CaseIterable {
        case html, geojson
    }

    package let map: Exploration
    package let report: Report

    /// Without a `destination` it goes to standard output.
    package static func write(
        _ inputs: [String], to destination: String?, as format: Format, replacing: Bool, resolution: Int?, units: Units,
        options: StoryOptions, pipeline: Pipeline
    ) throws -> MapExport {
        var (map, report) = try Self.explore(inputs, resolution: resolution, options: options, pipeline: pipeline)
        let write = { [map] (sink: any ByteSink) in
            switch format {
            case .html: try map.writePage(to: sink, geography: pipeline.geography, units: units)
            case .geojson: try map.writeGeoJSON(to: sink, geography: pipeline.geography)
            }
        }
        if map.total.cells == 0 {
            let cause = report.kept.total == 0 ? "every record was filtered out" : "no record paints a cell"
            report.warnings.append(Diagnostic("\(cause), so nothing was written"))
        } else if let destination {
            try FileTransaction.write(destination, replacing: replacing, content: write)
            report.files = [destination]
        } else {
            try write(pipeline.standardOutput)
        }
        return MapExport(map: map, report: report)
    }

    /// A function of its own, so that the history is released before the map is written.
    private static func explore(_ inputs: [String], resolution: Int?, options: StoryOptions, pipeline: Pipeline) throws
        -> (Exploration, Report)
    {
        let story = try Story(reading: inputs, options: options, pipeline: pipeline)
        let evidence = try story.evidence()
        return (try Exploration(of: story.timeline, records: evidence.history, resolution: resolution), evidence.report)
    }
}

extension MapExport: JSONConvertible {
    package var json: JSONValue {
        report.json.adding([
            "resolution": map.resolution, "cells": map.total.cells, "area_km2": map.total.squareKilometres,
            "years": map.totalsByYear.sorted { $0.key < $1.key }.map { year, total in
                JSONValue(["year": year, "cells": total.cells, "area_km2": total.squareKilometres])
            },
            "unpainted": [
                "in_the_air": map.omitted.pointsInTheAir, "inaccurate": map.omitted.inaccuratePoints,
                "shapes": map.omitted.shapes,
            ],
        ])
    }
}
