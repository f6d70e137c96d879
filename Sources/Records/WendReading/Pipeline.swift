import WendCleaning
import WendFormatCore
import WendGeometry
import WendIO

// Reading: from inputs to sorted records without duplicates. `ReadPhase` recognises and reads the files, `ReplayPhase`
// passes what they held in time order, and a `Report` counts what became of it. Nothing here knows a place, a
// correction's meaning or a guess.

/// What a run reads with and writes to.
package struct Pipeline {
    package var registry: FormatRegistry
    package let geography: any Geography
    package var standardInput: any ByteSource = File.standardInput
    package var standardOutput: any ByteSink = File.standardOutput
    package var meter: (any ProgressMeter)?
    /// Shared by all histories of a run, so that together they keep to one budget.
    package var spool = Spool()
    /// With it, every load after the first takes the records that the first has read.
    package var keptInputs: KeptInputs?
    /// Files that have no path, by the names that stand for them among the inputs.
    package var openFiles: [String: File] = [:]
    /// Gives the roads that belong to some inputs.
    package var findRoads: @Sendable ([String]) -> (any RoadMap)? = { _ in nil }
    /// Gives the records of an input that has kept them as the default settings read them.
    package var findKeptRecords: @Sendable (_ input: String, Pipeline) throws -> LoadedRecords? = { _, _ in nil }
    /// Gives the lineage of an input that is an archive.
    package var findLineage: @Sendable (_ input: String) -> (any Lineage)? = { _ in nil }
    /// Whether the records are asked for long after they were loaded, while other programs may lock their archive.
    package var holdsRecordsOpen = false
    /// Folders whose photos have been read already, by their names among the inputs.
    package var photoFolders: [String: PhotoFolder] = [:]

    package init(registry: FormatRegistry, geography: any Geography) {
        self.registry = registry
        self.geography = geography
    }

    /// The same without a progress bar, for work on the side.
    package var quiet: Pipeline {
        var quiet = self
        quiet.meter = nil
        return quiet
    }
}

/// How to read.
package struct ReadSettings: Sendable {
    package var input: InputSettings
    /// The format of every named file, whatever it looks like.
    package var format: String?
    package var isStrict = false
    package var salvages = false
    /// Whether inputs without any record are fine.
    package var allowsNothing = false
    package var zone = ZoneChoice.local
    package var quality = PointQuality()
    /// Nil keeps duplicates.
    package var duplicates: DuplicateRules? = DuplicateRules()

    package init(geography: any Geography) { input = InputSettings(geography: geography) }

    /// Whether they give an archive's records as the defaults do.
    package var leaveRecordsAsTheyAre: Bool {
        guard case .local = zone else { return false }
        return format == nil && input.zone == nil && quality == PointQuality() && duplicates?.areDefault == true
    }

    /// No fix can be later than this. The margin allows for a clock that is set to the wrong zone or day.
    package var horizon: Instant? { input.now.map { $0 + .days(2) } }
}

/// What the sources said, and the account of how it was read. It still holds what lies in private places.
package struct LoadedRecords: Sendable {
    package var history: History
    /// What the inputs were compared against, with the values that its records gained.
    package var existing: History
    package var report: Report
    /// Those that archives among the inputs hold.
    package var corrections: [Correction]
    /// The pictures that gave points, in time order.
    package var photos: [Photo]
    /// The pictures without a position, in the order of their clocks.
    package var timedPhotos: [TimedPhoto]
    /// What its points have been limited to already.
    package var pointSelection: Selection
    package var captions = Captions()
    /// Which of `outlier` and `layer` any point may have.
    package var marks: RecordFields = [.outlier, .layer]
    /// Those beside an archive among the inputs.
    package var roads: (any RoadMap)?
    /// It makes their timelines quicker. An archive brings its own, and a caller that makes several can add one.
    package var chapters: ChapterCache?
}

extension LoadedRecords {
    /// For a history that was read before. The report must have its counts.
    package init(keeping history: History, report: Report, corrections: [Correction], marks: RecordFields) {
        self.init(
            history: history, existing: History(), report: report, corrections: corrections, photos: [],
            timedPhotos: [],
            pointSelection: Selection(), marks: marks)
    }
}

extension Pipeline {
    /// Reads the inputs into one history: sorted, with local offsets, and without duplicates.
    package func load(_ inputs: [String], settings: ReadSettings) throws -> LoadedRecords {
        if let kept = try loadKept(inputs, settings: settings) { return kept }
        var replay = ReplayPhase(of: try read(inputs, settings: settings), settings: settings, pipeline: self)
        var records = try replay.run()
        records.roads = findRoads(inputs)
        return records
    }

    /// The same without reading any point, if the one input is an archive that has kept what these settings give.
    package func loadKept(_ inputs: [String], settings: ReadSettings) throws -> LoadedRecords? {
        guard inputs.count == 1, openFiles[inputs[0]] == nil, settings.leaveRecordsAsTheyAre else { return nil }
        var records = try findKeptRecords(inputs[0], self)
        records?.roads = findRoads(inputs)
        return records
    }

    /// Has the format read what it has open already, as if it were that file.
    package func load(_ format: any ReadableFormat, named path: String, settings: ReadSettings) throws -> LoadedRecords
    {
        let readPhase = try ReadPhase(self, settings: settings)
        let file = InputFile(standingFor: path)
        try readPhase.read(file, text: file.bytes, as: format, argument: 0)
        readPhase.countDocuments()
        var replay = ReplayPhase(of: readPhase, settings: settings, pipeline: self)
        return try replay.run()
    }
}
