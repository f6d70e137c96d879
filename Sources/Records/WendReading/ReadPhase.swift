import WendCleaning
import WendFormatCore
import WendIO
import WendSyntax

/// The first phase: recognises and reads every file of the inputs, and counts what it meets.
package final class ReadPhase {
    /// What one file gave.
    private struct Document {
        /// Of the input that held it.
        let argument: Int
        var source: Report.Source
        var sorter: PointSorter
        var others = History()
        /// The error to give, if one of its times has no zone.
        var lackOfZone: Diagnostic?
    }

    package private(set) var report = Report()
    private(set) var deviceNames: [Device: String] = [:]
    private(set) var directory = PlaceDirectory()
    private(set) var photos: [Photo] = []
    private(set) var timedPhotos: [TimedPhoto] = []
    package private(set) var corrections: [Correction] = []
    package private(set) var captions = Captions()
    /// Whether any point is flagged or lies at 0,0, and whether any is of a path. Most inputs have neither, which
    /// spares a writer the search.
    package private(set) var marks = RecordFields()
    var keepsRecords = false

    private let pipeline: Pipeline
    private let settings: ReadSettings
    let readers: [any ReadableFormat]
    private let binaryReaders: [any BinaryFormat]
    private let forcedFormat: (any ReadableFormat)?
    private var documents: [Document] = []
    private(set) var hint: Diagnostic?
    private var warningCounts: [String: Int] = [:]
    private var totals: [(warning: Diagnostic, count: Int, isOfSeveralFiles: Bool)] = []
    /// Files in an archive that may hold a database's latest changes.
    private var packedJournals: [(path: String, database: String)] = []
    private var placeNames: [String: String] = [:]
    private var owners = DeviceOwners()
    private var usesGivenZone = false
    /// Whether the user named several inputs.
    private var hasSeveralInputs = false
    private var album = PhotoAlbum()
    private(set) var photoInclusion = PhotoInclusion()

    private static let exampleLimit = 5

    init(_ pipeline: Pipeline, settings: ReadSettings) throws {
        self.pipeline = pipeline
        self.settings = settings
        readers = pipeline.registry.readable
        binaryReaders = readers.compactMap { $0 as? any BinaryFormat }
        forcedFormat = try settings.format.map(pipeline.registry.reader)
    }

    func read(_ inputs: [String]) throws {
        // Listing everything first finds a mistyped path before any slow work.
        let listings = try inputs.map(files)
        hasSeveralInputs = inputs.count > 1
        let sizes = listings.joined().map(\.size)
        pipeline.meter?.begin("Reading", total: sizes.contains(nil) ? nil : sizes.compactMap(\.self).reduce(0, +))
        for (argument, files) in listings.enumerated() {
            try walk(files, of: inputs[argument], recover: recover) { try self.read($0, argument: argument) }
        }
        takePhotoFolders(among: inputs)
        // Only now is it known which inputs hold nothing but photos. A pipe cannot be read again.
        for argument in photoInclusion.argumentsToRead where listings[argument].allSatisfy({ $0.size != nil }) {
            pipeline.meter?.begin("Reading photos", total: listings[argument].compactMap(\.size).reduce(0, +))
            try walk(listings[argument], of: inputs[argument], recover: { _ in }) {
                try self.readIfPhoto($0, argument: argument)
            }
        }
        if settings.quality.devices == nil { try owners.requireOne(inEachOf: inputs) }
        try addPhotos()
        nameVisits()
        warnOfPackedJournals()
        report.warnings += totals.map { warning, count, isOfSeveralFiles in
            Diagnostic("\(warning.problem): \(count.grouped)", path: isOfSeveralFiles ? nil : warning.path)
        }
        // An archive's entries come in any order.
        documents.sort { a, b in
            a.argument != b.argument ? a.argument < b.argument : FileSystem.isInByteOrder(a.source.path, b.source.path)
        }
        report.inputs = documents.map(\.source)
        for source in report.inputs { report.read += source.counts }
        if report.read.total == 0, !settings.allowsNothing, !corrections.changeEntries {
            throw nothingFound(in: inputs)
        }
        if settings.input.zone != nil, !usesGivenZone, !settings.input.isForRewriting {
            warn(
                Diagnostic(
                    "\(.inputZone) changed nothing, since every time in the inputs comes with its zone",
                    remedy: "leave it out; \(.zone) is the zone in which days and clock times are shown"))
        }
    }

    /// Whether an archive was among the inputs, which is the one format that heeds `InputSettings.wanted`.
    package var hasSkippedPoints: Bool {
        settings.input.wanted != nil && report.inputs.contains { $0.format == "archive" }
    }

    /// In no order, and with their duplicates.
    package var visits: some Collection<Visit> { documents.lazy.flatMap(\.others.visits) }

    /// Hands over all records in time order, and keeps none unless `keepsRecords`.
    func drain() -> (sorter: PointSorter, others: History) {
        defer { if !keepsRecords { documents = [] } }
        var sorter = PointSorter(spool: pipeline.spool)
        for document in documents { sorter.append(contentsOf: document.sorter) }
        let others = History(
            visits: documents.flatMap(\.others.visits).sortedByStart(),
            moves: documents.flatMap(\.others.moves).sortedByStart(), shapes: documents.flatMap(\.others.shapes))
        return (sorter, others)
    }

    private func files(of input: String) throws -> [(path: String, size: Int?)] {
        if let file = pipeline.openFiles[input] { return [(input, file.status?.size)] }
        if input == "-" { return [(input, nil)] }
        if let folder = pipeline.photoFolders[input] { return folder.otherFiles.map { ($0.path, $0.size) } }
        guard let status = FileStatus(input) else { throw Diagnostic.system("open", input) }
        return status.isFolder ? try FileSystem.files(below: input) : [(input, status.isRegular ? status.size : nil)]
    }

    private func walk(
        _ files: [(path: String, size: Int?)], of input: String, recover: @escaping (Diagnostic) throws -> Void,
        visit: @escaping (InputFile) throws -> Void
    ) throws {
        let walker = InputWalker(visit: visit, recover: recover) { [meter = pipeline.meter] in meter?.advance(by: $0) }
        for file in files {
            if let open = pipeline.openFiles[input] {
                try walker.walk(open: open, named: input)
            } else if file.path == "-" {
                try walker.walk(stream: pipeline.standardInput, named: "standard input")
            } else {
                try walker.walk(file: file.path, isNamed: file.path == input)
            }
        }
        walker.warnings.forEach(warn)
    }

    private func read(_ file: InputFile, argument: Int) throws {
        photoInclusion.noteFile(file.path, in: argument)
        if hint == nil, file.path.hasSuffix("/xl/workbook.xml") || file.path.hasSuffix(".ods/content.xml") {
            hint = Diagnostic("a spreadsheet's own format cannot be read", remedy: "save the sheet as CSV")
        }
        let text = text(of: file)
        let probe = probe(file, reader: text)
        do {
            guard let format = try recognise(probe, text: text) else {
                notePassedOver(probe, isOnDisk: file.isOnDisk)
                return report.ignored["other-file", default: 0] += 1
            }
            if format is any PhotoFormat, !file.isNamed, forcedFormat == nil, !settings.input.readsPhotos {
                photoInclusion.notePhoto(in: argument)
                return report.ignored[format.name, default: 0] += 1
            }
            try read(file, text: text, as: format, argument: argument)
        } catch let problem as Diagnostic {
            try recover(from: problem.at(file.path))
        }
    }

    private func readIfPhoto(_ file: InputFile, argument: Int) throws {
        let text = text(of: file)
        guard let format = try? recognise(probe(file, reader: text), text: text), format is any PhotoFormat else {
            return
        }
        report.ignored[format.name] = report.ignored[format.name].flatMap { $0 > 1 ? $0 - 1 : nil }
        try read(file, text: text, as: format, argument: argument)
    }

    private func read(_ file: InputFile, text: ByteReader, as format: any ReadableFormat, argument: Int) throws {
        let before = (report, totals)
        let source = Report.Source(path: file.path, format: format.name)
        documents.append(Document(argument: argument, source: source, sorter: PointSorter(spool: pipeline.spool)))
        var ofFile = settings.input
        ofFile.origin = Origin(documents.count)
        let input = Input(path: file.path, reader: text, isOnDisk: file.isOnDisk, settings: ofFile, deliver: take)
        defer {
            if let format = format as? any RevisableFormat,
                let lastPoint = documents.last.map(\.sorter.extent?.upperBound)
            {
                format.markExportEnd(of: &documents[documents.count - 1].others, lastPoint: lastPoint)
            }
        }
        let outcome = Result { try format.read(input) }
        try input.flush()
        let document = documents[documents.count - 1]
        let endsEarly = settings.salvages || (try? outcome.get()) == nil
        if let refusal = encodingError(in: input, endsEarly: endsEarly) ?? document.lackOfZone {
            // A Takeout holds files of every product, and a folder may hold a list of shops. Neither stops a run.
            let isForeign = file.path.isInTakeout && !format.name.hasPrefix("google-")
            let counts = document.source.counts
            guard !file.isNamed, isForeign || counts.total > 0 && counts.total == counts.shapes else { throw refusal }
            documents.removeLast()
            (report, totals) = before
            report.ignored["other-file", default: 0] += 1
            return warn(
                Diagnostic("not read: \(refusal.problemMessage)", path: file.path, remedy: refusal.remedyMessage))
        }
        if let loss = text.decodingLoss { warn(loss.at(file.path)) }
        try outcome.get()
    }

    /// Half a character at the end of a file that `endsEarly` says nothing about its encoding.
    private func encodingError(in input: Input, endsEarly: Bool) -> Diagnostic? {
        guard let (line, isCut) = input.invalidText, !(isCut && endsEarly) else { return nil }
        var problem = Diagnostic.notUTF8(line: line).at(input.path)
        if settings.input.encoding != nil {
            problem.remedyMessage =
                "convert this file alone: beside others, \(.encoding) leaves JSON and XML as they are"
        }
        return problem
    }

    /// Binary formats are asked before any decoding, since their first bytes can pass for a byte order mark or UTF-16.
    private func isForBinaryFormat(_ probe: Probe) -> Bool {
        if let forcedFormat { return forcedFormat is any BinaryFormat }
        let least: Confidence = probe.isNamed && !probe.isText ? .lastResort : .plausible
        return binaryReaders.contains { $0.recognise(probe).map { $0 >= least } ?? false }
    }

    /// `--encoding` must not touch any other file that is no text either, such as a database.
    private func text(of file: InputFile) -> ByteReader {
        let probe = probe(file, reader: file.bytes)
        if isForBinaryFormat(probe) { return file.bytes }
        let declared = XMLProlog.encoding(declaredIn: probe.head(ByteView.textHeadSize))
        guard let encoding = settings.input.encoding else { return file.bytes.asText(encoding: declared) }
        let isBinary = !probe.isText && readers.contains { $0.recognise(probe) == .certain }
        // The encoding that is named for one table must not garble the exports beside it, which state their own.
        let isAlone = file.isNamed && !hasSeveralInputs
        let keepsOwn = !isAlone && !encoding.isUTF8 && (probe.json != nil || probe.xmlRoot != nil)
        return file.bytes.asText(encoding: isBinary || keepsOwn ? declared : encoding)
    }

    private func notePassedOver(_ probe: Probe, isOnDisk: Bool) {
        // With `--from`, these include the formats that were ruled out.
        let isNearMiss = probe.isText && !probe.isInTakeout && readers.contains { $0.recognise(probe) != nil }
        if let warning = Diagnostic.passedOver(probe, isNearMiss: isNearMiss) { warn(warning) }
        guard !isOnDisk, !probe.head(1).isEmpty, let suffix = ["-wal", "-journal"].first(where: probe.path.hasSuffix)
        else { return }
        packedJournals.append((probe.path, String(probe.path.dropLast(suffix.count))))
    }

    /// SQLite finds a database's journal only beside it on a disk.
    private func warnOfPackedJournals() {
        for journal in packedJournals where documents.contains(where: { $0.source.path == journal.database }) {
            warn(
                Diagnostic(
                    "it may hold the latest changes to the archive beside it, and was not read", path: journal.path,
                    remedy: "unpack both into one folder, and name the archive"))
        }
    }

    /// An export's places may come after the visits that refer to them.
    private func nameVisits() {
        guard !placeNames.isEmpty else { return }
        for document in documents.indices {
            for (index, visit) in documents[document].others.visits.enumerated() where visit.name == nil {
                documents[document].others.visits[index].name = visit.placeID.flatMap { placeNames[$0] }
            }
        }
    }

    /// Photos that were read beforehand join under the same rule as any others.
    private func takePhotoFolders(among inputs: [String]) {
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
    private func addPhotos() throws {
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

    private func probe(_ file: InputFile, reader: ByteReader) -> Probe {
        Probe(path: file.path, reader: reader, isNamed: file.isNamed, settings: settings.input)
    }

    private func recognise(_ probe: Probe, text: ByteReader) throws -> (any ReadableFormat)? {
        if probe.head(8).isUnmarkedUTF16, !isForBinaryFormat(probe) {
            guard probe.isNamed else { return nil }
            throw Diagnostic.unmarkedUTF16
        }
        if let forcedFormat, probe.isNamed { return forcedFormat }
        var best: (format: any ReadableFormat, confidence: Confidence)?
        for format in forcedFormat.map({ [$0] }) ?? readers {
            guard let confidence = format.recognise(probe), confidence >= best?.confidence ?? .lastResort else {
                continue
            }
            if confidence > .lastResort || probe.isNamed || forcedFormat != nil { best = (format, confidence) }
        }
        if let best { return best.format }
        if let failure = text.failure { throw failure }
        guard probe.isNamed else { return nil }
        throw Diagnostic.unrecognised(head: probe.head(Diagnostic.signatureSize), path: probe.path).ofKind(
            .unknownFormat)
    }

    private func recover(from problem: Diagnostic) throws {
        guard problem.kind == .broken else { throw problem }
        var problem = problem
        guard settings.salvages else {
            problem.remedyMessage =
                problem.remedyMessage
                ?? "download or export it again, or \(add: .salvage) to keep what comes before this point"
            throw problem
        }
        problem.problemMessage = "\(problem.problemMessage); only what comes before was read"
        report.warnings.append(problem)
    }

    private func take(_ batch: RecordBatch) throws {
        let index = documents.count - 1
        usesGivenZone = usesGivenZone || batch.usesGivenZone
        for (line, note) in batch.notes {
            try take(note, path: documents[index].source.path, line: line > 0 ? line : nil)
        }
        documents[index].source.counts += RecordCounts(
            points: batch.points.count, visits: batch.visits.count, moves: batch.moves.count, shapes: batch.shapes.count
        )
        if documents[index].source.counts.total > 0 { photoInclusion.noteHistory(in: documents[index].argument) }
        noteMarks(of: batch.points)
        try documents[index].sorter.add(batch.points)
        documents[index].others.visits += batch.visits
        documents[index].others.moves += batch.moves
        documents[index].others.shapes += batch.shapes
    }

    private func noteMarks(of points: [Point]) {
        var (hasOutlier, hasPath) = (false, false)
        for point in points { (hasOutlier, hasPath) = (hasOutlier || point.isOutlier, hasPath || point.isPath) }
        if hasOutlier { marks.insert(.outlier) }
        if hasPath { marks.insert(.layer) }
    }

    private func take(_ note: RecordBatch.Note, path: String, line: Int?) throws {
        switch note {
        case .skipped(let reason):
            guard !settings.isStrict else {
                throw Diagnostic(
                    "bad record: \(reason.key.spaced)", path: path, line: line,
                    remedy: "mend it, or do without \(.strict) to skip and count such records")
            }
            report.skipped[reason.key, default: 0] += 1
            if let kind = reason.kind.value { report.unusable[kind] += 1 }
            if report.skipExamples.count < Self.exampleLimit {
                report.skipExamples.append(Diagnostic(reason.key.spaced, path: path, line: line))
            }
        case .ignored(let what): report.ignored[what, default: 0] += 1
        case .ignoredMany(let what, let count): report.ignored[what, default: 0] += count
        case .warning(let problem, let remedy): warn(Diagnostic(problem, path: path, remedy: remedy))
        case .counted(let problem, let count): add(count, to: Diagnostic(problem, path: path))
        case .unread(let name): if report.unread.count < RecordBatch.mostUnreadNames { report.unread.insert(name) }
        case .track(let track):
            captions.tracks.append(track)
            if documents.last?.source.format != "archive" { report.unread.insert(Captions.Track.field) }
        case .credit: captions.creditsOpenStreetMap = true
        case .hint(let problem, let remedy):
            hint = Diagnostic(problem, remedy: remedy)
            // The hint counts as history, so that it is shown instead of the Takeout's photos being read.
            photoInclusion.noteHistory(in: documents[documents.count - 1].argument)
        case .photo(let facts): album.entries.append(.init(document: documents.count - 1, path: path, facts: facts))
        case .lacksZone:
            let index = documents.count - 1
            documents[index].lackOfZone = documents[index].lackOfZone ?? lackOfZone(in: path, line: line)
        case .owner(let name, let device): owners.note(name, of: device, in: documents[documents.count - 1].argument)
        case .corrections(let more): corrections = corrections.merged(with: more)
        case .deviceName(let device, let name): deviceNames[device] = min(name, deviceNames[device] ?? name)
        case .placeName(let placeID, let name): placeNames[placeID] = name
        case .placeLabel(let placeID, let label): directory.learn(label: label, of: placeID)
        }
    }

    private func lackOfZone(in path: String, line: Int?) -> Diagnostic {
        guard settings.input.zone == nil else {
            return Diagnostic(
                "a time names no zone, and its record is in none that is known", path: path, line: line,
                remedy: "give \(.inputZone) a zone such as UTC or Europe/Berlin, in place of local")
        }
        return Diagnostic(
            "a time does not say which zone it is in", path: path, line: line,
            remedy:
                "\(add: .inputZone) with a zone such as UTC or Europe/Berlin, or with local for that of each position"
        )
    }

    /// One problem is reported for three files at most, and then once for all further files.
    private func warn(_ warning: Diagnostic) {
        let count = warningCounts[warning.problem, default: 0]
        guard count <= 3, !report.warnings.contains(warning) else { return }
        warningCounts[warning.problem] = count + 1
        report.warnings.append(count < 3 ? warning : Diagnostic("in more files: \(warning.problemMessage)"))
    }

    private func add(_ count: Int, to warning: Diagnostic) {
        guard let index = totals.firstIndex(where: { $0.warning.problem == warning.problem }) else {
            return totals.append((warning, count, false))
        }
        totals[index].count += count
        if totals[index].warning != warning { totals[index].isOfSeveralFiles = true }
    }
}
