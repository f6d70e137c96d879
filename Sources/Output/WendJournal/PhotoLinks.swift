import WendIO
import WendModel
import WendTimeline

/// The photos, and how notes point to them where they lie. They are never changed or copied.
struct PhotoLinks {
    private static let embeddable: Set = ["jpg", "jpeg"]

    /// In time order.
    private let photos: [Photo]
    /// Absolute, and with a final slash.
    private let vault: String?

    init(_ photos: [Photo], vault: String) {
        self.photos = photos
        self.vault = FileSystem.resolve(vault)?.appendingPath("")
    }

    /// Those taken during the line, on that date.
    func photos(of line: DayLine, on date: CalendarDate) -> ArraySlice<Photo> {
        guard !photos.isEmpty, !line.isClockChange, !line.isNested, !line.isGap else { return [] }
        let from = line.start.date == date ? line.start.instant : date.start(offset: line.start.offset)
        // A move ends as the next visit begins, and that instant is the visit's.
        let end = line.entry?.move == nil ? line.instants.upperBound : line.last.instant
        let until = line.last.date == date ? end : date.advanced(by: 1).start(offset: line.start.offset)
        let rest = photos[photos.partitionPoint { $0.time >= from }...]
        return rest[..<rest.partitionPoint { $0.time >= until }]
    }

    /// A thumbnail if it is in the vault, a link if it is elsewhere, and its name if it is inside an archive.
    func markup(for photo: Photo) -> String {
        let name = photo.path.fileName
        guard let path = FileSystem.resolve(photo.path) else { return name.asMarkdown }
        guard let vault, path.hasPrefix(vault) else { return "[\(name.asMarkdown)](file://\(path.asLinkTarget))" }
        let target = VaultLink(path: String(path.dropFirst(vault.count)), isPresent: true)
        return Self.embeddable.contains(name.fileExtension) ? target.embed(width: 140) : target.link(name)
    }
}
