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

    package init() { draft.point.source = .photo }

    package var isComplete: Bool { draft.position.value != nil && draft.time.value != nil }
}

extension SkipReason {
    package static let screenshot = SkipReason("screenshot")
    package static let sharedPhoto = SkipReason("shared-photo")
    package static let damagedPhoto = SkipReason("damaged-photo")
}
