import WendCleaning
import WendFormatCore
import WendIO
import WendSyntax

/// The first phase: recognises and reads every file of the inputs, and counts what it meets.
package final class ReadPhase {
    /// What one file gave.
    struct Document {
        /// Of the input that held it.
        let argument: Int
        var source: Report.Source
        var sorter: PointSorter
        var others = History()
        /// The error to give, if one of its times has no zone.
        var lackOfZone: Diagnostic?
    }

    package internal(set) var report = Report()
    private(set) var deviceNames: [Device: String] = [:]
    private(set) var directory = PlaceDirectory()
    var photos: [Photo] = []
    var timedPhotos: [TimedPhoto] = []
    package private(set) var corrections: [Correction] = []
    package private(set) var captions = Captions()
    /// Whether any point is flagged or lies at 0,0, and whether any is of a path. Most inputs have neither, which
    /// spares a writer the search.
    package private(set) var marks = RecordFields()
    var keepsRecords = false

    let pipeline: Pipeline
    let settings: ReadSettings
    let readers: [any ReadableFormat]
    private let binaryReaders: [any BinaryFormat]
    private let forcedFormat: (any ReadableFormat)?
    var documents: [Document] = []
    private(set) var hint: Diagnostic?
    var warningCounts: [String: Int] = [:]
    var totals: [(warning: Diagnostic, count: Int, isOfSeveralFiles: Bool)] = []
    /// Files in an archive that may hold a database's latest changes.
    var packedJournals: [(path: String, database: String)] = []
    private var placeNames: [String: String] = [:]
    private var owners = DeviceOwners()
    var usesGivenZone = false
    /// Whether the user named several inputs.
    private var hasSeveralInputs = false
    var album = PhotoAlbum()
    var photoInclusion = PhotoInclusion()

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
        countDocuments()
        if report.read.total == 0, !settings.allowsNothing, !corrections.changeEntries, !hasSkippedPoints || hint != nil
        {
            throw nothingFound(in: inputs)
        }
        if settings.input.zone != nil, !usesGivenZone, !settings.input.isForRewriting {
            warn(
                Diagnostic(
                    "\(.inputZone) changed nothing, since every time in the inputs comes with its zone",
                    remedy: "leave it out; \(.zone) is the zone in which days and clock times are shown"))
        }
    }

    func countDocuments() {
        report.inputs = documents.map(\.source)
        for source in report.inputs { report.read += source.counts }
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

    func read(_ file: InputFile, text: ByteReader, as format: any ReadableFormat, argument: Int) throws {
        let before = (report, totals, warningCounts, captions, marks)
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
            (report, totals, warningCounts, captions, marks) = before
            report.ignored["other-file", default: 0] += 1
            return warn(
                Diagnostic("not read: \(refusal.problemMessage)", path: file.path, remedy: refusal.remedyMessage))
        }
        if let loss = text.decodingLoss { warn(loss.at(file.path)) }
        try outcome.get()
    }

    /// Binary formats are asked before any decoding, since their first bytes can pass for a byte order mark or UTF-16.
    private func isForBinaryFormat(_ probe: Probe) -> Bool {
        if let forcedFormat { return forcedFormat is any BinaryFormat }
        let least: Confidence = probe.isNamed && !probe.isText ? .lastResort : .plausible
        return binaryReaders.contains { $0.recognise(probe).map { $0 >= least } ?? false }
    }

    /// `--encoding` must not touch any other file that is no text either, such as a database.
    func text(of file: InputFile) -> ByteReader {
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

    /// An export's places may come after the visits that refer to them.
    private func nameVisits() {
        guard !placeNames.isEmpty else { return }
        for document in documents.indices {
            for (index, visit) in documents[document].others.visits.enumerated() where visit.name == nil {
                documents[document].others.visits[index].name = visit.placeID.flatMap { placeNames[$0] }
            }
        }
    }

    func probe(_ file: InputFile, reader: ByteReader) -> Probe {
        Probe(path: file.path, reader: reader, isNamed: file.isNamed, settings: settings.input)
    }

    func recognise(_ probe: Probe, text: ByteReader) throws -> (any ReadableFormat)? {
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

    func noteMarks(of points: [Point]) {
        var (hasOutlier, hasPath) = (false, false)
        for point in points { (hasOutlier, hasPath) = (hasOutlier || point.isOutlier, hasPath || point.isPath) }
        if hasOutlier { marks.insert(.outlier) }
        if hasPath { marks.insert(.layer) }
    }

    func take(_ note: RecordBatch.Note, path: String, line: Int?) throws {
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
}
