import WendIO

/// Keeps what a pipeline has read, so that it can load the same inputs with the same options again, against another
/// baseline. A pipe cannot be read twice, and a file may have changed.
package final class KeptInputs {
    fileprivate var readPhase: ReadPhase?

    package init() {}
}

extension Pipeline {
    /// False for a pipe.
    package func canReadAgain(_ input: String) -> Bool {
        openFiles[input] != nil || (input != "-" && FileStatus(input).map { $0.isRegular || $0.isFolder } == true)
    }

    /// The first phase, unless its result has been kept.
    package func read(_ inputs: [String], settings: ReadSettings) throws -> ReadPhase {
        if let kept = keptInputs?.readPhase { return kept }
        var reading = self
        // The phase holds its pipeline, which must not hold the phase in turn.
        reading.keptInputs = nil
        let readPhase = try ReadPhase(reading, settings: settings)
        readPhase.keepsRecords = keptInputs != nil
        try readPhase.read(inputs)
        keptInputs?.readPhase = readPhase
        return readPhase
    }
}
