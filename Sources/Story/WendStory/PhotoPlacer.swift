import WendModel
import WendSyntax
import WendTimeline

/// Finds the time and the place of photos that have only a clock. It serves one thread at a time.
///
/// It asks a timeline that hides nothing. In the shown one, a way begins at the edge of a private circle, and a photo
/// from inside the circle would seem to lie outside.
package final class PhotoPlacer {
    package enum Placement {
        case found(Locator.Spot)
        case inGap
        case hidden
    }

    private let shown: Timeline
    private let revealed: Timeline
    let locator: Locator
    private let deleted: Coverage

    init(shown: Timeline, revealed: Timeline) {
        self.shown = shown
        self.revealed = revealed
        locator = Locator(revealed)
        deleted = shown.settings.corrections.changes.deletedTimes
    }

    /// A clock without an offset is read in `zone`, else as the local time of where the person was. Nil if the clocks
    /// showed that time twice or never.
    package func instant(of clock: Timestamp, in zone: Zone? = nil) -> Instant? {
        guard clock.isFloating else { return clock.comesTwice ? nil : clock.instant }
        let reading = clock.instant
        if let zone {
            let (first, untilRepeat) = zone.instants(showing: reading)
            return untilRepeat == .zero && first + zone.offset(at: first).span == reading ? first : nil
        }
        guard let instant = try? revealed.instant(of: .clock(reading)) else { return nil }
        // On the way into another zone, a camera may or may not have been set to the new time.
        if let way = revealed.entry(at: instant), !way.isStay, way.start.offset != way.end.offset,
            (way.start.instant..<way.end.instant).contains(reading - way.end.offset.span),
            reading - way.end.offset.span != instant
        {
            return nil
        }
        return instant + revealed.localTime(of: instant).offset.span == reading ? instant : nil
    }

    package func placement(at instant: Instant) throws -> Placement {
        guard !deleted.contains(instant), let spot = try locator.spot(at: instant) else { return .inGap }
        let date = revealed.localTime(of: instant).date
        let isHidden =
            shown.settings.privacy.hides(spot.position, on: date...date) || shown.entry(at: instant)?.isGap != false
        return isHidden ? .hidden : .found(spot)
    }
}
