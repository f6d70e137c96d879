import Testing
import WendKit
import WendTestSupport

/// Property tests: random edits, imports, undos and reverts on a roughened life.
@Suite struct RandomEditTests {
    /// An edit, and what must be true of the entries at its time for as long as it is the latest.
    private struct Edit {
        let options: [String]
        let time: Instant
        let holds: (EntryRow?) -> Bool
    }

    private func randomEdit(in timeline: TimelineJSON, _ chance: inout Chance) -> Edit? {
        let entries = timeline.entries.filter { $0.kind != "gap" && $0.seconds >= 120 }
        guard entries.count > 2 else { return nil }
        let entry = chance.pick(entries)
        let time = entry.instants.middle
        let at = ["--at", time.description]
        let later = time + .minutes(chance.number(1...400))
        let span = ["--span", "\(time - .minutes(chance.number(1...400)))..\(later)"]
        let spot = position(52.3 + Double(chance.number(0...40)) / 100, 13.4)
        let stay = ["--stay", "\(spot.latitude),\(spot.longitude)"]
        let isDeleted: (EntryRow?) -> Bool = { $0?.kind ?? "gap" == "gap" }
        switch chance.number(0...8) {
        case 0: return Edit(options: at + ["--delete"], time: time, holds: isDeleted)
        case 1: return Edit(options: span + ["--delete"], time: time, holds: isDeleted)
        case 2: return Edit(options: span + stay, time: time) { $0?.spot == spot && $0?.instants.upperBound == later }
        case 3: return Edit(options: span + ["--mode", "boat"], time: time) { $0?.mode == "boat" }
        case 4:
            return Edit(options: at + ["--end", later.description], time: time) { $0?.instants.upperBound == later }
        case 5: return Edit(options: at + ["--split"], time: time) { $0?.instants.lowerBound == time }
        case 6:
            return Edit(options: at + ["--confirm"], time: time) { $0?.basis == "corrected" && $0?.kind == entry.kind }
        case _ where entry.kind == "move":
            return Edit(options: at + ["--mode", "bus"], time: time) { $0?.mode == "bus" }
        default: return Edit(options: at + stay, time: time) { $0?.spot == spot }
        }
    }

    /// Only a speed can be impossible, and only in or beside what the user said.
    private func unexplained(in timeline: TimelineJSON) -> [String] {
        let entries = timeline.entries
        let excused = entries.indices.filter { index in
            entries[index].kind == "gap"
                || (index - 1...index + 1).contains { entries.element($0)?.basis == "corrected" }
        }
        let excuses = excused.flatMap { ["too fast: \(entries[$0])", "crawl: \(entries[$0])"] }
        return timeline.impossibilities.filter { !excuses.contains($0) }
    }

    @Test(arguments: 0..<10) func theLatestEditHoldsAndAllCanBeTakenBack(seed: Int) throws {
        var chance = Chance(seed: seed)
        let life = RoughLife(seed: seed, days: 5)
        var onlyPoints = Records()
        onlyPoints.points = life.rough.points
        let exports = try [onlyPoints, life.rough, life.clean].map {
            String(decoding: try $0.written(as: "jsonl"), as: UTF8.self)
        }
        let archive = try EditedArchive(exports[seed % 2])
        let original = (timeline: try archive.timeline().entries, records: archive.records)

        for _ in 0..<8 {
            guard let edit = randomEdit(in: try archive.timeline(), &chance) else { break }
            try #require(archive.run("edit", edit.options).status == 0, "\(edit.options)")
            func check(_ occasion: String) throws {
                let timeline = try archive.timeline()
                let entry = timeline.entries.first { $0.instants.contains(edit.time) }
                #expect(edit.holds(entry), "\(edit.options) \(occasion): \(entry as Any)")
                #expect(unexplained(in: timeline) == [], "\(edit.options) \(occasion)")
            }
            try check("at once")
            switch chance.number(0...3) {
            case 0:
                try archive.add(exports[seed % 2 + 1])
                try check("after an import")
                if archive.run("imports").lines.count > 2 { archive.run("undo") }
                try check("after undoing it")
            case 1:
                try archive.edit("--revert", "\(chance.pick(archive.ids))")
                #expect(try unexplained(in: archive.timeline()) == [])
            default: break
            }
        }
        #expect(archive.run("convert", "--to", "jsonl", "--as-imported").lines == original.records)
        for id in archive.ids { try archive.edit("--revert", "\(id)") }
        #expect(try archive.timeline().entries == original.timeline)
    }
}
