import WendFormatCore
import WendFormatSupport
import WendIO
import WendSyntax

/// Routes and tracks.
extension GPXReader {
    /// What a `rte` or `trk` says besides its points.
    private struct LineHeader {
        let line: Int
        var name: String?
        /// Whether wend marked the name as one that it did not make up.
        var isNamed = false
        var notes: String?
        var type: String?
        var isVirtual = false
        /// With the device and the layer that all its points have.
        var fixTemplate = PointDraft()
        /// Set only in files that wend wrote.
        var move: SpanDraft?
    }

    /// What a track's points have added up to.
    private struct TrackTotals {
        var hasFixes = false
        var virtualFixCount = 0
        /// Nil once fixes have been read without a look at their times.
        var ends: TrackEnds? = TrackEnds()
        /// Each run of points without a time.
        var lines: [[Position]] = []
    }

    func readRoute() throws {
        var header = LineHeader(line: xml.sourceLocation)
        var line: [Position] = []
        var timedCount = 0
        defer {
            input.batch.tally("a route is a plan, so times were left out", count: timedCount)
            if header.move != nil { addStatedMove(header) } else { addShapes([line], under: header) }
            if header.move != nil || line.isEmpty { caption(nil, with: header) }
            if header.move == nil, header.type != nil { input.batch.leaveUnread("a route's type") }
        }
        try xml.forEachChild { name in
            guard name == "rtept" else { return try read(name, into: &header) }
            input.batch.sourceLocation = xml.sourceLocation
            input.batch.extend(&line, by: xml.position)
            try xml.forEachChild { name in
                if name == "time" { timedCount += 1 }
                input.batch.leaveUnread("a route point's \(name.string)")
            }
        }
    }

    func readTrack() throws {
        var header = LineHeader(line: xml.sourceLocation)
        var totals = TrackTotals()
        var isInLine = false
        input.beginTrack()
        // This also runs when the file breaks off, so that the part before can be salvaged.
        defer { finish(totals, under: header) }
        try xml.forEachChild { name in
            header.isVirtual = dialect.isVirtual(type: header.type)
            switch name {
            case "trkseg": try readSegment(into: &totals, under: header)
            // Some programs leave the segment out.
            case "trkpt": isInLine = try !readPoint(into: &totals, under: header, continuesLine: isInLine)
            default: try read(name, into: &header)
            }
        }
    }

    private func readSegment(into totals: inout TrackTotals, under header: LineHeader) throws {
        // The fixes of a virtual ride are marked and counted one by one.
        let needsEnds = header.type.flatMap(dialect.mode) != nil || header.isVirtual
        if !needsEnds { totals.ends = nil }
        var isInLine = false
        try file.readChildren(mostly: "trkpt") { text in
            guard dialect == .wend else { return }
            text.takeTrackPoints(like: header.fixTemplate, into: &input.batch)
            if text.length > 0 { (totals.hasFixes, isInLine) = (true, false) }
        } alone: { [dialect, fixTemplate = header.fixTemplate] xml, batch in
            var draft = fixTemplate
            try dialect.readFix(xml, into: &draft, noting: &batch)
            if !draft.time.isAbsent { batch.add(draft) }
            return !draft.time.isAbsent
        } inOrder: { name in
            guard name == "trkpt" else {
                input.batch.leaveUnread("a segment's \(name.string)")
                return false
            }
            let isTimed = try readPoint(into: &totals, under: header, continuesLine: isInLine)
            isInLine = !isTimed
            return isTimed && !needsEnds
        }
    }

    /// Returns whether the point has a time.
    private func readPoint(into totals: inout TrackTotals, under header: LineHeader, continuesLine: Bool) throws -> Bool
    {
        input.batch.sourceLocation = xml.sourceLocation
        var draft = header.fixTemplate
        try dialect.readFix(xml, into: &draft, noting: &input.batch)
        guard draft.time.isAbsent else {
            if header.isVirtual {
                draft.point.isOutlier = true
                totals.virtualFixCount += 1
            }
            input.batch.add(draft)
            totals.hasFixes = true
            totals.ends?.include(draft)
            return true
        }
        if !continuesLine || totals.lines.isEmpty { totals.lines.append([]) }
        input.batch.extend(&totals.lines[totals.lines.count - 1], by: draft.position)
        if !draft.point.fields.isEmpty { input.batch.leaveUnread("the values of untimed points") }
        return false
    }

    private func finish(_ totals: TrackTotals, under header: LineHeader) {
        var header = header
        let instants = input.endTrack()
        defer { if totals.hasFixes || totals.lines.isEmpty { caption(instants, with: header) } }
        input.batch.sourceLocation = header.line
        input.batch.countVirtualFixes(totals.virtualFixCount)
        addShapes(totals.lines, under: header)
        if case let count = totals.lines.joined().count, count > 0 {
            input.batch.countUntimedTrackPoints(count)
        }
        if header.move != nil { return addStatedMove(header) }
        if let mode = header.type.flatMap(dialect.mode), let ends = totals.ends, var draft = ends.move() {
            // Arc writes a track only for a trip, so even a very short one is a move.
            if dialect != .arc, ends.goesNowhere(draft) {
                input.batch.leaveUnread("a track's type")
                return input.batch.ignore("workout-on-the-spot")
            }
            draft.move.mode = mode
            draft.move.name = header.name.take()
            return input.batch.addMove(draft)
        }
        if header.type != nil, dialect != .wend { input.batch.leaveUnread("a track's type") }

    }

    private func addShapes(_ lines: [[Position]], under header: LineHeader) {
        for line in lines where !line.isEmpty {
            input.batch.add(Shape(positions: line, name: header.name, notes: header.notes))
        }
    }

    private func addStatedMove(_ header: LineHeader) {
        guard var draft = header.move else { return }
        draft.move.mode = header.type.flatMap(TravelMode.init)
        input.batch.sourceLocation = header.line
        input.batch.addMove(draft)
    }

    /// Gives the header's words to the points of that time.
    private func caption(_ instants: ClosedRange<Instant>?, with header: LineHeader) {
        let isMadeUp = dialect == .wend && !header.isNamed && header.name?.startsWithDate == true
        let name = isMadeUp ? nil : header.name
        if instants == nil, name != nil || header.notes != nil {
            input.batch.leaveUnread("a line's name or description")
        }
        input.batch.caption(Captions.Track(instants, name: name, notes: header.notes))
    }

    private func read(_ name: ByteView, into header: inout LineHeader, isExtension: Bool = false) throws {
        let isOwn = dialect == .wend
        switch name {
        case "name" where !isExtension || header.name == nil: header.name = try string()
        case "type" where !isExtension || header.type == nil: header.type = try string()
        case "desc", "cmt":
            if let text = try string(), text != header.notes {
                header.notes = [header.notes, text].compactMap(\.self).joined(separator: "\n")
            }
        case "named" where isOwn: header.isNamed = try xml.text().isTrue
        case "activity" where header.type == nil: header.type = try string()
        case "extensions": try xml.forEachChild { try read($0, into: &header, isExtension: true) }
        case "src" where isOwn: header.fixTemplate.point.device = try string().map(Device.init)
        case "layer" where isOwn: header.fixTemplate.point.isPath = try xml.text().trimmed == "path"
        case "move" where isOwn: header.move = try readMove()
        default: input.batch.leaveUnread("a track's \(name.string)")
        }
    }

    private func readMove() throws -> SpanDraft {
        var draft = SpanDraft()
        try xml.forEachChild { name in
            switch name {
            case "start": draft.start = try xml.requiredTime()
            case "end": draft.end = try xml.requiredTime()
            case "offset": draft.offset = try xml.text().offsetMinutes
            case "endOffset": draft.endOffset = try xml.text().offsetMinutes
            case "distance": draft.move.distance = try xml.number(noting: &input.batch)
            case "steps": draft.move.steps = try xml.text().wholeNumber
            case "title": draft.move.name = try string()
            case "fromName": draft.move.fromName = try string()
            case "toName": draft.move.toName = try string()
            case "from": draft.move.from = try xml.text().positions.first
            case "to": draft.move.to = try xml.text().positions.first
            case "route": draft.move.route = try xml.text().positions
            case "inferred": draft.move.isInferred = try xml.text().isTrue
            default: input.batch.leaveUnread("a move's \(name.string)")
            }
        }
        return draft
    }
}
