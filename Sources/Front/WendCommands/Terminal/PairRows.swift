import WendCleaning
import WendIO
import WendSyntax

/// The CSV of `preview --pairs`.
extension ByteBuffer {
    func appendHeaderOfPairs() {
        append("kind,rule,matches,kept_time,kept_lat,kept_lon,dropped_time,dropped_lat,dropped_lon,seconds,metres\n")
    }

    /// It holds none of the user's text, and so needs no quoting.
    func append(rowFor pair: DuplicatePair) {
        append(
            verbatim: [pair.kind.rawValue, pair.rule.rawValue, pair.isExisting ? "existing" : "input"].joined(
                separator: ","))
        for side in [pair.kept, pair.dropped] {
            append(",")
            if let time = side.time { append(time.instant) }
            for degrees in [side.position?.latitudeE7, side.position?.longitudeE7] {
                append(",")
                if let degrees { append(degreesE7: degrees) }
            }
        }
        for measure in [pair.timeApart?.seconds, pair.metresApart] {
            append(",")
            if let measure { append(decimal: measure) }
        }
        append("\n")
    }
}
