import WendActions
import WendModel
import WendPhotos
import WendPlatform
import WendStory
import WendSyntax

/// The photos that a shared page carries, without their metadata and their names. wend cannot make a picture smaller, so
/// it takes as many as fit, from all parts of the trip.
package struct SharedPhotos {
    private typealias Picture = (stage: Int, date: CalendarDate, jpeg: [UInt8])

    /// In bytes. Base64 adds a third, which keeps the whole page under 25 MB.
    private static let room = 16_000_000
    /// After so many pictures that did not fit, the rest are not read.
    private static let mostMisfits = 10

    /// In time order.
    private var pictures: [Picture] = []
    private var uncleanCount = 0
    private var surplusCount = 0

    package init(of trip: SharedTrip, in story: Story) throws {
        let photos = try trip.photos(among: story.photos)
        var jpegs = [[UInt8]?](repeating: nil, count: photos.count)
        var room = Self.room
        for index in Self.spreadOrder(count: photos.count) {
            guard surplusCount < Self.mostMisfits else {
                surplusCount += 1
                continue
            }
            guard let jpeg = PhotoPreview(of: photos[index].path, for: .sharing)?.bytes else {
                uncleanCount += 1
                continue
            }
            if jpeg.count <= room {
                jpegs[index] = jpeg
                room -= jpeg.count
            } else {
                surplusCount += 1
            }
        }
        pictures = zip(photos, jpegs).compactMap { photo, jpeg in jpeg.map { (photo.stage, photo.date, $0) } }
    }

    /// The indices in an order of which every beginning is spread evenly, by steps of the golden ratio.
    private static func spreadOrder(count: Int) -> [Int] {
        func rank(_ index: Int) -> Double { (Double(index) * 0.618_033_988_75).truncatingRemainder(dividingBy: 1) }
        return (0..<count).sorted { rank($0) < rank($1) }
    }

    package var count: Int { pictures.count }

    package var counts: JSONValue {
        JSONValue(["shared": count, "not_cleaned": uncleanCount, "no_room": surplusCount])
    }

    /// Why the page has fewer photos than the user may expect.
    package var warnings: [Diagnostic] {
        var warnings: [Diagnostic] = []
        if uncleanCount > 0 {
            warnings.append(
                Diagnostic(
                    "\(uncleanCount.counted("photo")) could not be rid of metadata, and stayed out",
                    remedy: "give JPEG copies of HEIC files, videos, damaged photos and those in a zip"))
        }
        if surplusCount > 0 {
            warnings.append(
                Diagnostic(
                    "\(surplusCount.counted("photo")) did not fit on the page",
                    remedy: "give a folder of smaller copies that keep their times"))
        }
        if count == 0, warnings.isEmpty {
            warnings.append(
                Diagnostic(
                    "the inputs have no photo of that time outside your homes and private places",
                    remedy: "name the photos' folder beside the history"))
        }
        return warnings
    }

    /// Templates/share/data.js describes it.
    var json: [JSONValue] {
        pictures.map { stage, date, jpeg in
            // Base64 has nothing to escape.
            let text = JSONValue.literal("\"\(Data(jpeg).base64EncodedString())\"")
            return JSONValue(["stage": stage, "date": date, "jpeg": text])
        }
    }
}
