import WendIO
import WendModel
import WendPlaces

// Names from an OpenStreetMap extract. `OSMExtract` scans the file for what lies around some places, and leaves the
// choice to `NameChooser`.

/// An OpenStreetMap extract as a source of names.
package struct OSMExtract {
    private let path: String
    private let size: Int
    private let meter: (any ProgressMeter)?
    var budget = ExtractScan.Budget()

    package init(_ path: String, meter: (any ProgressMeter)?) throws {
        guard let status = FileStatus(path) else { throw Diagnostic.system("open", path) }
        guard status.isRegular else {
            throw Diagnostic("an extract is read several times, so it must be a file", path: path)
        }
        self.path = path
        self.meter = meter
        size = status.size
    }

    package func findings(for places: [NamelessPlace]) throws -> NameFindings {
        var candidates: [[NameCandidate]] = places.map { _ in [] }
        var incompleteCount = 0
        var coversAPlace = false
        // Where there is too much around the places to keep, each half of them gets passes of its own.
        var batches = [places.indices.sorted { places[$0].position.longitudeE7 < places[$1].position.longitudeE7 }]
        while let batch = batches.popLast() {
            let scan = ExtractScan(
                of: path, around: batch.map { places[$0].position }, budget: batch.count > 1 ? budget : .unlimited,
                beginPass: beginPass)
            guard try scan.run() else {
                batches += [Array(batch[..<(batch.count / 2)]), Array(batch[(batch.count / 2)...])]
                continue
            }
            for (place, found) in zip(batch, scan.candidates) { candidates[place] = found }
            incompleteCount += scan.incompleteCount
            coversAPlace = coversAPlace || scan.coversAPlace
        }
        var findings = NameFindings(for: places, among: candidates)
        if incompleteCount > 0 {
            let problem = "skipped \(incompleteCount.counted("outline")) of which the extract lacks a part"
            findings.warnings.append(Diagnostic(problem, path: path))
        }
        if !coversAPlace, !places.isEmpty {
            findings.warnings.append(
                Diagnostic(
                    "it covers none of the nameless places", path: path, remedy: "`wend places` shows their towns"))
        }
        return findings
    }

    private func beginPass(_ activity: String) -> (Int) -> Void {
        meter?.begin(activity, total: size)
        return { meter?.advance(by: $0) }
    }
}
