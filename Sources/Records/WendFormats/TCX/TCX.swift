import WendFormatCore
import WendSyntax

/// Garmin's Training Center XML, in which Google Fit exports its workouts too.
struct TCX: ReadableFormat {
    let name = "tcx"
    let summary = "Garmin's Training Center XML"
    let capabilities = Capabilities(
        kinds: [.point, .move, .shape],
        fields: [.milliseconds, .offset, .altitude, .speed, .name, .mode, .distance, .ends])

    func recognise(_ probe: Probe) -> Confidence? { probe.xmlRoot == "TrainingCenterDatabase" ? .certain : nil }

    func read(_ input: Input) throws {
        try input.readXML(roots: "TrainingCenterDatabase") { file, _ in
            try TCXReader(xml: file.cursor, input: input).readGroup()
        }
    }
}
