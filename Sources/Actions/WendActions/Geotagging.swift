import WendFormatCore
import WendIO
import WendReading
import WendStory
import WendSyntax
import WendTimeline

#if os(Linux) || os(macOS)
    import WendPhotos

    /// Positions from a history for photos that have none, and the sidecars that are to hold them.
    package struct Geotagging {
        package struct Settings {
            /// The zone of the clocks that state no offset. Without it, they show the local time, unless an earlier run
            /// was told otherwise.
            package var cameraZone: ZoneChoice?
            /// What is added to every clock.
            package var shift: TimeSpan?
            /// Whether `a.nef` gets `a.xmp`, and not `a.nef.xmp`.
            package var usesShortNames = false

            package init() {}

            fileprivate var fixedZone: Zone? { if case .fixed(let zone) = cameraZone { zone } else { nil } }

            /// The sidecar's path without `.xmp`.
            fileprivate func stem(ofSidecarFor photo: String) -> String {
                usesShortNames ? photo.withoutExtension : photo
            }
        }

        package struct Sidecar {
            package let photo: String
            package let path: String
            package let time: LocalTime
            package let spot: Locator.Spot
            /// The title of the stay's place. Nil on a move.
            package let place: String?
            /// The photo's sidecar of the other name. Programs read only one, so a new one begins as its copy.
            fileprivate let namesake: String?
        }

        /// Those that are new or would change.
        package private(set) var sidecars: [Sidecar] = []
        /// The paths of those that lose an earlier run's position, since it is now private or was that of a wrong time.
        package private(set) var withdrawals: [String] = []
        /// How many sidecars hold their position already.
        package private(set) var unchangedCount = 0
        /// The photos that get no sidecar, by reason.
        package private(set) var skipped: [String: Int] = [:]
        /// The sidecars that could not be written safely.
        package private(set) var leftAlone: [Diagnostic] = []
        /// For each camera whose clock could be checked.
        package private(set) var clocks: [(camera: String, verdict: ClockVerdict)] = []
        /// The report of reading the history.
        package private(set) var report: Report

        private let settings: Settings
        private let input: InputSettings

        package init(
            of photos: [String], history: [String], settings: Settings, options: StoryOptions, pipeline: Pipeline
        )
            throws
        {
            self.settings = settings
            input = options.reading.input
            var photoSettings = input
            // A zone makes a clock's reading of a video's bare time. That of `input` is meant for the history.
            photoSettings.zone = settings.cameraZone
            let folder = try PhotoFolder(photos, settings: photoSettings, pipeline: pipeline)
            let pictures = folder.pictures
            guard !pictures.isEmpty else {
                throw Diagnostic(
                    "no photo or video was found", path: photos.count == 1 ? photos[0] : nil,
                    remedy: "name JPEG, HEIC, raw, MOV or MP4 files, or their folder; a zip must be unpacked first")
            }
            let records = try pipeline.loadInAnyOrder(history, settings: options.reading)
            let story = try Story(of: records, options: options, spool: pipeline.spool)
            report = records.report
            report.warnings += story.timeline.warnings
            if !folder.otherFiles.isEmpty { skipped["other-file"] = folder.otherFiles.count }
            let placer = try story.photoPlacer()
            let doubted = try checkClocks(of: pictures, placer: placer)
            // In the order of the paths, which keeps photos of one move together.
            let groups = Dictionary(grouping: pictures) { settings.stem(ofSidecarFor: $0.path) }
            for sharing in groups.values.sorted(by: { FileSystem.isInByteOrder($0[0].path, $1[0].path) }) {
                // Under short names, a raw file and its JPEG share a sidecar. Two different shots must not.
                let clocks = sharing.compactMap(\.facts.cameraClock?.instant).sorted()
                if let first = clocks.first, let last = clocks.last, last - first > .minutes(1) {
                    skipped["name-of-another-photo", default: 0] += sharing.count
                    continue
                }
                let found = try sharing.compactMap {
                    try sidecar(for: $0, doubting: doubted, in: story.timeline, placer: placer)
                }
                sidecars += found.prefix(1)
            }
            try update(in: FileTransaction(isDryRun: true))
        }

        /// A sidecar that fails is left alone, and does not stop the others.
        package mutating func write() throws { try update(in: FileTransaction()) }

        private mutating func withdraw(in transaction: FileTransaction) {
            withdrawals = withdrawals.distinct.filter { path in
                do {
                    _ = try transaction.update(path) { try Geotag.withdrawn(from: $0 ?? []) }
                    return true
                } catch {
                    leftAlone.append(Diagnostic(describing: error).at(path))
                    return false
                }
            }
        }

        private mutating func update(in transaction: FileTransaction) throws {
            let outcomes = try OrderedWork.map(sidecars) { [input] sidecar in
                Result {
                    try transaction.update(sidecar.path) { old in
                        try Geotag(time: sidecar.time.instant, position: sidecar.spot.position)
                            .added(to: old ?? sidecar.namesake.map(FileSystem.contents), settings: input)
                    }
                }
            }
            let planned = sidecars
            sidecars = []
            for (sidecar, outcome) in zip(planned, outcomes) {
                switch outcome {
                case .success(.unchanged): unchangedCount += 1
                case .success: sidecars.append(sidecar)
                case .failure(let error):
                    leftAlone.append(Diagnostic(describing: error).at(sidecar.path))
                }
            }
            withdraw(in: transaction)
        }

        private func instant(of clock: Timestamp, placer: PhotoPlacer) -> Instant? {
            var clock = clock
            clock.instant = clock.instant + (settings.shift ?? .zero)
            return placer.instant(of: clock, in: settings.fixedZone)
        }

        /// Gives the cameras whose photos must wait. A shift that the user gave stands, unless the clock is right
        /// without it: it is then meant for another camera.
        private mutating func checkClocks(of pictures: [PhotoFolder.Picture], placer: PhotoPlacer) throws -> Set<String>
        {
            var doubted: Set<String> = []
            let cameras = Dictionary(grouping: pictures.lazy.map(\.facts).filter { $0.exclusion == nil }, by: \.camera)
            for camera in cameras.keys.compactMap(\.self).sorted() {
                let shots = cameras[camera] ?? []
                guard shots.contains(where: { $0.draft.position.isAbsent }) else { continue }
                let witnesses = shots.compactMap { shot -> PhotoPlacer.Witness? in
                    guard let position = shot.draft.position.value, !shot.draft.point.isOutlier,
                        let time = shot.cameraClock.flatMap({ instant(of: $0, placer: placer) })
                    else { return nil }
                    return (time, position)
                }
                guard var verdict = try placer.verdict(on: witnesses) else { continue }
                if case .off(let more) = verdict { verdict = .off(by: more + (settings.shift ?? .zero)) }
                clocks.append((camera, verdict))
                if settings.shift == nil ? verdict != .right : verdict == .off(by: .zero) { doubted.insert(camera) }
            }
            return doubted
        }

        /// Nil for a photo that gets none, which is then counted.
        private mutating func sidecar(
            for picture: PhotoFolder.Picture, doubting cameras: Set<String>, in timeline: Timeline, placer: PhotoPlacer
        ) throws -> Sidecar? {
            let facts = picture.facts
            func none(_ reason: String) -> Sidecar? {
                skipped[reason, default: 0] += 1
                return nil
            }
            if let reason = facts.exclusion { return none(reason.key) }
            guard facts.draft.position.isAbsent else { return none("has-position") }
            guard let clock = facts.draft.time.value else { return none("no-time") }
            // A run that says nothing about the clock must not undo what an earlier one was told.
            let earlier = settings.shift == nil && settings.cameraZone == nil ? facts.geotaggedTime : nil
            guard earlier != nil || facts.camera.map(cameras.contains) != true else { return none("wrong-clock") }
            guard let time = earlier ?? instant(of: clock, placer: placer) else { return none("ambiguous-time") }
            let tagged = facts.geotaggedTime == nil ? [] : [picture.sidecar].compactMap(\.self)
            switch try placer.placement(at: time) {
            case .inGap:
                // A shorter history says nothing against a position that was found for the same time.
                if time != facts.geotaggedTime { withdrawals += tagged }
                return none("in-gap")
            case .hidden:
                withdrawals += tagged
                return none("in-private-place")
            case .found(let spot):
                let stem = settings.stem(ofSidecarFor: picture.path)
                let hasThatName = picture.sidecar?.withoutExtension == stem
                return Sidecar(
                    photo: picture.path, path: (hasThatName ? picture.sidecar : nil) ?? stem + ".xmp",
                    time: timeline.localTime(of: time), spot: spot,
                    place: timeline.entry(at: time)?.stay.map(timeline.title),
                    namesake: hasThatName ? nil : picture.sidecar)
            }
        }
    }

    extension Geotagging: JSONConvertible {
        package var json: JSONValue {
            let sidecars = sidecars.map {
                JSONValue([
                    "photo": $0.photo, "path": $0.path, "time": $0.time.instant, "lat": $0.spot.position.latitude,
                    "lon": $0.spot.position.longitude, "guessed": $0.spot.isGuessed ? true : nil,
                ])
            }
            let clocks = clocks.map { camera, verdict -> JSONValue in
                let shift: Double? = if case .off(let shift) = verdict { shift.seconds } else { nil }
                return JSONValue(["camera": camera, "fits": verdict == .right, "shift_seconds": shift])
            }
            return JSONValue([
                "sidecars": sidecars, "withdrawn": withdrawals, "unchanged": unchangedCount, "skipped": skipped,
                "clocks": clocks,
                "left_alone": leftAlone.map { JSONValue(["path": $0.path, "reason": $0.problem]) },
                "warnings": report.warnings.map(\.description),
            ])
        }
    }
#endif
