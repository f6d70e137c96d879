import WendFormatCore
import WendFormatSupport
import WendIO
import WendSyntax

extension ByteBuffer {
    /// In bytes, with room to spare: the tags take less than 450, and there are nine values.
    private static var trackPointSize: Int { 512 + 9 * TextPen.valueSize }

    func append(trackPoint point: Point) { write(upTo: Self.trackPointSize) { $0.write(trackPoint: point) } }
}

/// A file has millions of track points, so they are written with a pen. The order is that of the schema.
extension TextPen {
    @inline(__always) fileprivate mutating func write(trackPoint point: Point) {
        open("<trkpt", at: point.position)
        write("<ele>", point.storedAltitude, "</ele>")
        write("<time>")
        write(point.time)
        write("</time>")
        if let source = point.source {
            write("<src>")
            write(source.literal)
            write("</src>")
        }
        writeExtensions(of: point)
        write("</trkpt>\n")
    }

    @inline(__always) mutating func open(_ tag: StaticString, at position: Position) {
        write(tag)
        write(" lat=\"")
        write(degreesE7: position.latitudeE7)
        write("\" lon=\"")
        // The schema excludes 180, which is the same meridian.
        write(degreesE7: position.longitudeE7 == 1_800_000_000 ? -1_800_000_000 : position.longitudeE7)
        write("\">")
    }

    @inline(__always) private mutating func writeExtensions(of point: Point) {
        let hasMotion = point.storedSpeed.isKnown || point.storedCourse.isKnown
        let hasAccuracy = point.storedAccuracy.isKnown || point.storedVerticalAccuracy.isKnown
        guard hasAccuracy || hasMotion || point.offset != nil || point.isOutlier || point.isInferred else { return }
        write("<extensions>")
        if hasMotion {
            write("<gpxtpx:TrackPointExtension>")
            write("<gpxtpx:speed>", point.storedSpeed, "</gpxtpx:speed>")
            write("<gpxtpx:course>", point.storedCourse, "</gpxtpx:course>")
            write("</gpxtpx:TrackPointExtension>")
        }
        write("<wend:accuracy>", point.storedAccuracy, "</wend:accuracy>")
        write("<wend:vAcc>", point.storedVerticalAccuracy, "</wend:vAcc>")
        if let offset = point.offset {
            write("<wend:offset>")
            write(integer: Int64(offset.minutes))
            write("</wend:offset>")
        }
        if point.isOutlier { write("<wend:outlier>true</wend:outlier>") }
        if point.isInferred { write("<wend:inferred>true</wend:inferred>") }
        write("</extensions>")
    }

    /// Nothing for an unknown measure.
    @inline(__always) private mutating func write(_ opening: StaticString, _ measure: Measure, _ closing: StaticString)
    {
        guard measure.isKnown else { return }
        write(opening)
        write(measure)
        write(closing)
    }
}

/// Reads what the pen writes. `GPXDialect.readFix` reads every other spelling, and would read this one alike.
extension SpelledXML {
    mutating func takeTrackPoints(like template: PointDraft, into batch: inout RecordBatch) {
        takeEach { text in
            var draft = template
            guard text.takeTrackPoint(into: &draft) else { return false }
            batch.add(draft)
            return true
        }
    }

    /// False also for a point about which there is anything to report.
    @inline(__always) private mutating func takeTrackPoint(into draft: inout PointDraft) -> Bool {
        guard let latitude = number("<trkpt lat=\"", "\""), let longitude = number(" lon=\"", "\">"),
            let position = Position(latitude: latitude, longitude: longitude)
        else { return false }
        draft.position = .found(position)
        if let altitude = number("<ele>", "</ele>") { draft.point.altitude = altitude }
        guard let time = time("<time>", "</time>") else { return false }
        draft.time = .found(time)
        if let word = word("<src>", "</src>") {
            guard let source = FixSource(word: word) else { return false }
            draft.point.source = source
        }
        return (!skip("<extensions>") || takeExtensions(into: &draft.point)) && skip("</trkpt>")
    }

    @inline(__always) private mutating func takeExtensions(into point: inout Point) -> Bool {
        if skip("<gpxtpx:TrackPointExtension>") {
            if let speed = number("<gpxtpx:speed>", "</gpxtpx:speed>") { point.speed = speed }
            if let course = number("<gpxtpx:course>", "</gpxtpx:course>") { point.course = course }
            guard skip("</gpxtpx:TrackPointExtension>") else { return false }
        }
        if let accuracy = number("<wend:accuracy>", "</wend:accuracy>") { point.accuracy = accuracy }
        if let accuracy = number("<wend:vAcc>", "</wend:vAcc>") { point.verticalAccuracy = accuracy }
        if let minutes = word("<wend:offset>", "</wend:offset>") { point.offset = minutes.offsetMinutes }
        if skip("<wend:outlier>true</wend:outlier>") { point.isOutlier = true }
        if skip("<wend:inferred>true</wend:inferred>") { point.isInferred = true }
        return skip("</extensions>")
    }
}
