import WendModel

extension Chapter {
    /// All that the chapter within that window depends on. The settings hold only its own corrections.
    static func key(
        for window: Range<Instant>, of points: PointSeries, digests: [RecordDigest], settings: Timeline.Settings
    ) -> [UInt8] {
        var key = Packing()
        key.put([window.lowerBound.milliseconds, window.upperBound.milliseconds])
        key.put(digests.filter { $0.time.lowerBound < window.upperBound && $0.time.upperBound >= window.lowerBound })
        // Points in the future are left out, and their number shrinks as time passes.
        key.put(points.count)
        key.put(settings.infers)
        if case .fixed(let zone) = settings.zone { key.put(zone.name) } else { key.put("") }
        key.put(settings.roads?.stamp)
        key.put(settings.privacy.circles.count)
        for circle in settings.privacy.circles {
            key.put(circle.position)
            key.put(circle.radius)
            key.put([circle.from, circle.until])
            key.put(circle.isGridBlock)
        }
        for correction in settings.corrections {
            key.put([correction.id, correction.changes.count])
            for change in correction.changes { key.put(change) }
        }
        return key.bytes
    }

    /// Its own points are told as a choice among those that it was made from. Nil if that fails.
    func packed(among source: PointSeries) throws -> [UInt8]? {
        guard let track = try track.picks(among: source), let shown = try shownPoints.picks(among: source) else {
            return nil
        }
        var packing = Packing()
        packing.put([track, shown])
        var copy = self
        copy.passAllButPoints(through: &packing)
        return packing.hasFailed ? nil : packing.bytes
    }

    init?(unpacking bytes: [UInt8], among source: PointSeries) {
        self.init()
        var packing = Packing(unpacking: bytes)
        let series = packing.passed([[PointPicks]]()).compactMap { PointSeries($0, among: source) }
        passAllButPoints(through: &packing)
        guard !packing.hasFailed, series.count == 2 else { return nil }
        (track, shownPoints) = (series[0], series[1])
    }

    private mutating func passAllButPoints(through packing: inout Packing) {
        packing.pass(&entries)
        packing.pass(&shownMoves)
        packing.pass(&trackSummary)
        packing.pass(&overruled)
        packing.pass(&mistimed.starts)
        packing.pass(&mistimed.moves)
        packing.pass(&hiddenFixes.dates)
        packing.pass(&hiddenFixes.towns)
        packing.pass(&footprints.days)
        packing.pass(&footprints.sightings)
    }
}

extension Packing {
    /// Only for a key, and so never unpacked.
    fileprivate mutating func put(_ change: Change) {
        switch change {
        case .replace(let outline):
            put("replace")
            put(outline)
        case .delete(let span, let deletion):
            put("delete")
            put([span.lowerBound.milliseconds, span.upperBound.milliseconds])
            put([deletion.isStay, deletion == .move])
            guard case .stay(let position, let isOpen) = deletion else { return }
            put(position)
            put(isOpen)
        case .dropPoint(let time, let position):
            put("drop")
            put(time)
            put(position)
        case .adjust(let outline, let adjustment):
            put("adjust")
            put(outline)
            put(adjustment.position)
            put(adjustment.mode)
            put([adjustment.start, adjustment.end, adjustment.splitTime])
            put(adjustment.note)
            put([adjustment.confirms, adjustment.setsDistance])
        case .nameStay(let anchor, let name):
            put(["name", name])
            put(anchor.time)
        case .joinPlace(let anchor):
            put(["join", anchor.name, anchor.placeID])
            put(anchor.time)
        // These bear on the place book and on trips, which are no part of a chapter.
        case .namePlace, .addPlace, .titleTrip, .setPurpose, .suggest, .keepNumber: break
        }
    }

    private mutating func put(_ outline: EntryOutline) {
        put(outline.isStay)
        put([outline.span.lowerBound.milliseconds, outline.span.upperBound.milliseconds])
        put([outline.from, outline.to])
        put(outline.mode)
        put(outline.distance)
        put(outline.shapedBy)
    }
}
