import WendFormatCore
import WendIO

/// Garmin's Flexible and Interoperable Data Transfer, which watches and bike computers of every make write.
struct FIT: BinaryFormat {
    let name = "fit"
    let summary = "FIT files of watches and bike computers"
    let capabilities = Capabilities(
        kinds: [.point, .move, .shape],
        fields: [.accuracy, .altitude, .speed, .outlier, .name, .mode, .distance, .ends])

    func recognise(_ probe: Probe) -> Confidence? { FITDecoder.isHeader(probe.head(12)) ? .certain : nil }

    func read(_ input: Input) throws {
        var decoder = FITDecoder(input.reader)
        // A multisport watch chains one whole file for each leg.
        repeat {
            var recording = FITRecording(input: input)
            let outcome = Result { try decoder.readFile { try recording.take($0) } }
            // What came before a break is handed over too, so that it can be salvaged.
            try recording.finish()
            try outcome.get()
        } while try decoder.hasAnotherFile()
    }
}
