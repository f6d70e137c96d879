import WendFormatCore
import WendIO
import WendSyntax

/// The sentences of NMEA 0183, as GPS receivers send them and loggers store them.
struct NMEA: ReadableFormat {
    let name = "nmea"
    let summary = "NMEA 0183 logs of GPS receivers"
    let capabilities = Capabilities(
        kinds: [.point, .shape], fields: [.milliseconds, .altitude, .speed, .course, .outlier, .name])

    /// How many bytes are looked at to recognise a log.
    private static let headSize = 1 << 14
    private static let windowSize = 1 << 18

    /// Manuals and programs quote sentences too, so what counts is their share of the text: three quarters are certain,
    /// and a quarter is plausible.
    func recognise(_ probe: Probe) -> Confidence? {
        // Some receivers put binary messages between the sentences.
        let mayBeLog =
            probe.isText || probe.isNamed || ["$GP", "$GN"].contains { $0.withByteView(probe.head(512).holds) }
        guard mayBeLog, probe.json == nil, probe.xmlRoot == nil else { return nil }
        let head = probe.head(Self.headSize)
        var sentence = NMEASentence()
        var sentenceBytes = 0
        var index = 0
        while let start = head.find(ascii("$"), from: index) {
            sentence.scan(head.part(from: start))
            index = start + sentence.length
            let isSound = sentence.ending == .checksum || (sentence.ending == .lineEnd && sentence.kind != .other)
            if isSound { sentenceBytes += sentence.length }
        }
        guard sentenceBytes > 0 else { return nil }
        if sentenceBytes * 4 >= head.count * 3 { return .certain }
        let isMeant = probe.isNamed || probe.path.lowercased().hasSuffix(".nmea")
        return sentenceBytes * 4 >= head.count || isMeant ? .plausible : .lastResort
    }

    func read(_ input: Input) throws {
        var log = NMEALog(input: input)
        let outcome = Result { try Self.readSentences(of: input, into: &log) }
        // What came before a break is handed over too, so that it can be salvaged.
        try log.finish()
        try outcome.get()
    }

    /// Whatever stands between the sentences, such as a logger's own timestamps, is passed over.
    private static func readSentences(of input: Input, into log: inout NMEALog) throws {
        let lineEnd = input.position.lineEnd
        let wanted = min(max(input.chunkSize, NMEASentence.lengthLimit * 2), windowSize)
        var sentence = NMEASentence()
        var line = 1
        while true {
            let bytes = input.reader.peek(wanted)
            let isLast = bytes.count < wanted
            // A sentence that starts before this has all its bytes at hand.
            let limit = isLast ? bytes.count : bytes.count - NMEASentence.lengthLimit
            var index = 0
            while index < limit {
                guard bytes[index] == ascii("$") else {
                    if bytes[index] == lineEnd { line += 1 }
                    index += 1
                    continue
                }
                sentence.scan(bytes.part(from: index))
                index += sentence.length
                if sentence.ending == .fileEnd, log.hasChecksums || !sentence.isWhole {
                    if let failure = input.reader.failure { throw failure }
                    // A logger stops wherever it is when it is switched off.
                    return try log.skip(.malformed, line: line)
                }
                try log.take(sentence, line: line)
            }
            input.reader.consume(index)
            if isLast { break }
        }
        if let failure = input.reader.failure { throw failure }
    }
}
