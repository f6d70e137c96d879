import WendModel
import WendSyntax

/// A format whose files each describe one picture. They join other history only when the user asks for it.
///
/// A reader notes one `PhotoFacts` and adds no record: the pipeline first pairs pictures with their sidecars.
package protocol PhotoFormat: ReadableFormat {}

/// What one file says about a picture.
package struct PhotoFacts {
    package var draft = PointDraft()
    /// Why the picture says nothing about where the person was.
    package var exclusion: SkipReason?
    /// For a sidecar, the file name of the picture that it describes.
    package var describedName: String?
    /// Whether that picture lies in the sidecar's own folder, and its name may be given without the extension.
    package var isBesidePicture = false
    /// The make and model of the camera.
    package var camera: String?
    /// What the camera's clock showed, before the position or the GPS time had any say.
    package var cameraClock: Timestamp?
    /// The instant for which `wend geotag` took a position from the history. That position is not in `draft`, since it
    /// would count as evidence for the history that it came from.
    package var geotaggedTime: Instant?

    package init() { draft.point.source = .photo }

    package var isComplete: Bool { draft.position.value != nil && draft.time.value != nil }

    /// Reads a clock without a zone in the zone of the position. An offset that is not the place's is dropped, since it
    /// comes from a camera that was left on the time of home.
    package mutating func placeClock(in geography: any Geography) {
        guard var stamp = draft.time.value, let position = draft.position.value,
            let zone = geography.zone(at: position).zone
        else { return }
        if stamp.isFloating { stamp = Timestamp(zone.localTime(showing: stamp.instant).instant) }
        if zone.offset(at: stamp.instant) != stamp.offset { stamp.offset = nil }
        draft.time = .found(stamp)
    }
}

extension SkipReason {
    package static let screenshot = SkipReason("screenshot")
    package static let sharedPhoto = SkipReason("shared-photo")
    package static let damagedPhoto = SkipReason("damaged-photo")
}
