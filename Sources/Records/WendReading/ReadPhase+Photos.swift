import WendFormatCore
import WendIO
import WendSyntax

// Photos join after all other files, since only then is it known which of them are wanted, and what their sidecars say.
extension ReadPhase {
    func readIfPhoto(_ file: InputFile, argument: Int) throws {
        let text = text(of: file)
        guard let format = try? recognise(probe(file, reader: text), text: text), format is any PhotoFormat else {
            return
        }
        report.ignored[format.name] = report.ignored[format.name].flatMap { $0 > 1 ? $0 - 1 : nil }
        try read(file, text: text, as: format, argument: argument)
    }

    /// Photos that were read beforehand join under the same rule as any others.
    func takePhotoFolders(among inputs: [String]) {
        let folders = inputs.map { pipeline.photoFolders[$0]?.photoFiles ?? [] }
        for (argument, files) in folders.enumerated() {
            guard let first = files.first else { continue }
            photoInclusion.noteFile(first.path, in: argument)
            if !settings.input.readsPhotos { photoInclusion.notePhoto(in: argument) }
        }
        for (argument, files) in folders.enumerated() {
            guard settings.input.readsPhotos || photoInclusion.argumentsToRead.contains(argument) else {
                for file in files { report.ignored[file.format, default: 0] += 1 }
                continue
            }
            for file in files {
                let source = Report.Source(path: file.path, format: file.format)
                album.entries.append(.init(document: documents.count, path: file.path, facts: file.facts))
                documents.append(
                    Document(argument: argument, source: source, sorter: PointSorter(spool: pipeline.spool)))
            }
        }
    }

    /// False unless the shot has a time and no position.
    private func takeIfOnlyTimed(_ shot: PhotoAlbum.Entry) -> Bool {
        guard shot.facts.exclusion == nil, shot.facts.draft.position.isAbsent,
            var time = shot.facts.geotaggedTime.map({ Timestamp($0) }) ?? shot.facts.draft.time.value
        else { return false }
        if time.isFloating, case .fixed(let zone) = settings.input.zone {
            time = Timestamp(showing: time.instant, in: zone)
            usesGivenZone = true
        }
        report.ignored["photo-without-position", default: 0] += 1
        if shot.hasPicture { timedPhotos.append(TimedPhoto(time: time, path: shot.path)) }
        return true
    }

    /// Each file is credited with its point, but one of them holds all, which spares the sorter a run for each.
    func addPhotos() throws {
        let shots = album.shots()
        album = PhotoAlbum()
        var points: [Point] = []
        var batch = RecordBatch(settings: settings.input)
        for var shot in shots where !takeIfOnlyTimed(shot) {
            batch.removeAll()
            // The clock may come from the picture, and the position from its sidecar.
            if shot.facts.draft.time.value?.isFloating == true { shot.facts.placeClock(in: settings.input.geography) }
            if let reason = shot.facts.exclusion { batch.skip(reason) } else { batch.add(shot.facts.draft) }
            usesGivenZone = usesGivenZone || batch.usesGivenZone
            // One picture from the open sea must not stop the reading of thousands.
            if case .lacksZone = batch.notes.first?.note {
                batch.removeAll()
                batch.skip(SkipReason("no-zone"))
                batch.warn(
                    "a photo from the open sea states no zone, and was left out",
                    remedy: "\(add: .inputZone) with the zone of the camera's clock")
            }
            for (_, note) in batch.notes { try take(note, path: documents[shot.document].source.path, line: nil) }
            documents[shot.document].source.counts.points += batch.points.count
            points += batch.points
            photos += batch.points.map { Photo(time: $0.time, position: $0.position, path: shot.path) }
        }
        noteMarks(of: points)
        if let holder = shots.first?.document { try documents[holder].sorter.add(points) }
        photos = photos.sortedWithoutCopies(time: \.time, path: \.path)
        timedPhotos = timedPhotos.sortedWithoutCopies(time: \.time.instant, path: \.path)
    }
}

/// Decides which inputs' photos are read although `--photos` was not given: those that hold no other history.
struct PhotoInclusion {
    private var withPhotos: Set<Int> = []
    private var withHistory: Set<Int> = []
    private var takeoutParts: Set<Int> = []

    var hasSeenTakeout: Bool { !takeoutParts.isEmpty }

    mutating func noteFile(_ path: String, in argument: Int) {
        if path.isInTakeout { takeoutParts.insert(argument) }
    }

    mutating func notePhoto(in argument: Int) { withPhotos.insert(argument) }
    mutating func noteHistory(in argument: Int) { withHistory.insert(argument) }

    /// The parts of a Takeout count as one input, so that a part that happens to hold only pictures does not join.
    var argumentsToRead: [Int] {
        let mixed = takeoutParts.isDisjoint(with: withHistory) ? withHistory : withHistory.union(takeoutParts)
        return withPhotos.subtracting(mixed).sorted()
    }
}
