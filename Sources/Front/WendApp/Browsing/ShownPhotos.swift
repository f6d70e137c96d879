import WendCleaning
import WendHTTP
import WendIO
import WendModel
import WendPhotos
import WendPlatform
import WendStory
import WendSyntax
import WendTimeline

/// The photos of a `ShownHistory`. The page knows each by an id that tells nothing of its path, and that finds it only
/// while it may be shown.
final class ShownPhotos: @unchecked Sendable {
    /// Guards `photos`.
    private let lock = Lock()
    private let photos: StoryPhotos
    private let timeline: Timeline

    init(of story: Story) {
        photos = story.photos
        timeline = story.timeline
    }

    static func routes(of session: HistorySession) -> [String: Route] {
        [
            "/app/photos": .get {
                try session.shown(for: $0).photos.list(during: $0.query.dates())
            },
            "/app/photo": Route(method: "GET") { request in
                let photos = try session.shown(for: request).photos
                let path = try photos.path(ofPhoto: request.query.text("id"))
                let use: PhotoPreview.Use = request.head.query["size"] == "small" ? .thumbnail : .viewing
                guard let preview = path.flatMap({ PhotoPreview(of: $0, for: use) }) else {
                    return HTTPResponse(.noContent)
                }
                return HTTPResponse(type: preview.mediaType, body: .bytes(preview.bytes))
            },
        ]
    }

    private func list(during dates: ClosedRange<CalendarDate>) throws -> JSONValue {
        let instants = dates.lowerBound.widestInstants.lowerBound...dates.upperBound.widestInstants.upperBound
        let list = try lock.withLock { try photos.photos(during: instants) }.compactMap { number, photo -> JSONValue? in
            let time = timeline.localTime(of: photo.time)
            guard dates.contains(time.date), isSelected(photo) else { return nil }
            return JSONValue([
                "id": Self.id(of: photo, numbered: number), "name": photo.path.fileName, "time": photo.time,
                "date": time.date, "clock": time.clock, "lat": photo.position.latitude, "lon": photo.position.longitude,
            ])
        }
        return JSONValue(["photos": list])
    }

    private func path(ofPhoto id: String) throws -> String? {
        guard let number = Int(id.prefix { $0 != "-" }),
            let photo = try lock.withLock({ try photos.photo(numbered: number) })
        else { return nil }
        return Self.id(of: photo, numbered: number) == id && isSelected(photo) ? photo.path : nil
    }

    /// Options such as `--since` leave holes in the timeline, and the photos of those go too.
    private func isSelected(_ photo: Photo) -> Bool {
        timeline.selection == Selection() || timeline.entry(at: photo.time) != nil
    }

    /// Numbers change when the inputs are read again. The hash keeps an old id from finding another photo.
    private static func id(of photo: Photo, numbered number: Int) -> String {
        "\(number)-\(String(UInt(bitPattern: photo.path.hashValue), radix: 36))"
    }
}
