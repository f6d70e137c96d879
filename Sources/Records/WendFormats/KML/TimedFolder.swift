import WendFormatCore
import WendSyntax

/// A folder with a time span, which KML hands down to the placemarks that have no time of their own.
///
/// A person cannot have been at several places for the whole span. So the span goes only to the folder's single line,
/// as GPSBabel writes a track, or to its single placemark.
final class TimedFolder {
    private let name: String?
    private let begin: Timestamp
    private let end: Timestamp
    private var placemarkCount = 0
    private var untimed: [(placemark: Placemark, line: Int)] = []

    init(name: String?, begin: Timestamp, end: Timestamp) {
        self.name = name
        self.begin = begin
        self.end = end
    }

    /// Whether the placemark must wait for the end of the folder.
    func holdsBack(_ placemark: Placemark, at line: Int) -> Bool {
        placemarkCount += 1
        if placemark.isUntimed { untimed.append((placemark, line)) }
        return placemark.isUntimed
    }

    func finish(into batch: inout RecordBatch) {
        let lines = untimed.indices.filter { untimed[$0].placemark.hasLine }
        let receiverOfSpan = lines.count == 1 ? lines.first : placemarkCount == 1 ? untimed.indices.first : nil
        if receiverOfSpan == nil {
            let problem = "placemarks that share their folder's time span with others were read as shapes"
            batch.tally(problem, count: untimed.count)
        }
        for index in untimed.indices {
            var placemark = untimed[index].placemark
            if index == receiverOfSpan {
                placemark.begin = .found(begin)
                placemark.end = .found(end)
                // GPSBabel calls every line Path, and gives the track's name to the folder.
                if placemark.name ?? "Path" == "Path" { placemark.name = name }
            }
            batch.sourceLocation = untimed[index].line
            placemark.add(to: &batch)
        }
    }
}
