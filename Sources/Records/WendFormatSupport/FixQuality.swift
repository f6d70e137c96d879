import WendFormatCore
import WendIO
import WendSyntax

/// Signs that a point is no good fix. It is kept, as an outlier.
package enum FixQuality {
    /// A phone may send a fix weeks after it was taken. A fix that is older than this when its message is built comes
    /// from a GPS receiver whose week number has rolled over, or from a clock that was never set.
    private static let longestDelay = TimeSpan.days(365)

    /// Whether the value of a `valid` or `fix` says that there was none.
    package static func deniesFix(_ value: ByteView) -> Bool {
        switch value {
        case "", "true", "1", "3d", "2d", "SPS", "DGPS": false
        default: wordsForNoFix.contains(value.part(upTo: 20).string.folded)
        }
    }

    private static let wordsForNoFix: Set = [
        "false", "f", "0", "no", "none", "nofix", "invalid", "void", "v", "falsch", "faux",
    ]

    /// Flags an OwnTracks fix that is dated long before its message was built, and warns of it.
    package static func checkClock(of draft: inout PointDraft, builtAt built: Instant?, batch: inout RecordBatch) {
        guard let built, let time = draft.time.value?.instant, built - time > longestDelay else { return }
        draft.point.isOutlier = true
        batch.tally("fixes dated over a year before their own created_at were marked as outliers, for a wrong clock")
    }
}
