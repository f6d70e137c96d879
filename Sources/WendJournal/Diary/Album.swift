import WendIO
import WendModel

/// The photos, and how notes point to them where they lie. They are never changed or copied.
struct Album {
    private static let embeddable: Set = ["jpg", "jpeg"]

    /// In time order.
    private let photos: [Photo]
    /// Absolute, and with a final slash.
    private let vault: String?

    init(_ photos: [Photo], vault: String) {
        self.photos = photos
        self.vault = FileSystem.resolve(vault)?.appendingPath("")
    }

    /// Those taken during the entry, on that date.
    func photos(of entry: Entry, on date: CalendarDate) -> ArraySlice<Photo> {
        guard !photos.isEmpty, !entry.isClockChange, !entry.isNested else { return [] }
        let from = entry.start.date == date ? entry.start.instant : date.start(offset: entry.start.offset)
        // A move ends as the next visit begins, and that instant is the visit's.
        let end = entry.move == nil ? entry.instants.upperBound : entry.last.instant
        let until = entry.last.date == date ? end : date.advanced(by: 1).start(offset: entry.start.offset)
        let rest = photos[photos.partitionPoint { $0.time >= from }...]
        return rest[..<rest.partitionPoint { $0.time >= until }]
    }

    /// A thumbnail if it is in the vault, a link if it is elsewhere, and its name if it is inside an archive.
    func markup(for photo: Photo) -> String {
        let name = photo.path.fileName
        guard let path = FileSystem.resolve(photo.path) else { return name.asMarkdown }
        guard let vault, path.hasPrefix(vault) else { return "[\(name.asMarkdown)](file://\(path.percentEncoded))" }
        let target = Target(path: String(path.dropFirst(vault.count)), isPresent: true)
        return Self.embeddable.contains(name.fileExtension) ? target.embed(width: 140) : target.link(name)
    }
}
