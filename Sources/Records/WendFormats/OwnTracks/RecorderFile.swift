import WendFormatCore
import WendIO
import WendSyntax

/// The Recorder's `.rec` files: a time, a label and a message on each line.
struct RecorderFile: ReadableFormat, WritableFormat {
    let name = "rec"
    let summary = "OwnTracks Recorder's monthly files"
    let fileExtension = "rec"
    let capabilities = OwnTracksEncoder.capabilities

    func recognise(_ probe: Probe) -> Confidence? {
        guard probe.mentions(#""_type""#) else { return nil }
        let lines = probe.text.utf8.split { $0 == ascii("\n") || $0 == ascii("\r") }.compactMap { String($0) }
        let isRecorded = lines.contains { line in
            line.contains(#""_type""#)
                && line.withByteView { Timestamp(iso: $0.part(upTo: 20)) != nil && $0.byte(at: 20) <= ascii(" ") }
        }
        return isRecorded ? .certain : nil
    }

    func read(_ input: Input) throws {
        // A file that is about to be rewritten keeps the devices that its lines name.
        let device = input.settings.isForRewriting ? nil : RecorderStore.device(of: input.path)
        if let device { RecorderStore.noteOwner(of: device, in: input) }
        try input.readJSONLines(OwnTracksMessage(storeDevice: device).read)
    }

    func write(_ history: History, to output: Output) throws { try output.encode(history, with: LineEncoder()) }

    private struct LineEncoder: RecordEncoder {
        let message = OwnTracksEncoder()

        func encode(_ point: Point, to buffer: ByteBuffer, devices: inout DeviceSpellings) {
            buffer.append(point.time)
            buffer.keepFirst(buffer.count - ".000Z".utf8.count)
            // The Recorder finds locations by these tabs and this padding.
            buffer.append("Z\t*                 \t")
            message.encode(point, to: buffer, devices: &devices)
            buffer.append("\n")
        }
    }
}
