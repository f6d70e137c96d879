import WendFormatCore
import WendIO
import WendSyntax

/// What the boxes of a video say about its place and time. The tracks and their data are passed over unread.
struct VideoBoxes {
    private(set) var place: VideoPlace?
    private(set) var accuracy: Double?
    /// ISO 8601 times, with the most trusted first.
    private(set) var dates: [String?] = []
    private(set) var clock = VideoClock()
    private(set) var xmp: [[UInt8]] = []

    private let video: PictureBytes
    private var boxCount = 0

    private typealias Box = PictureBytes.Box

    // These are far above any real video, and keep a damaged one from taking much time or memory.
    private static let mostBoxes = 100_000
    private static let mostContentBytes = 4 << 20
    private static let endOfFile = PictureBytes.whole.upperBound
    private static let xmpIdentifier: [UInt8] = [
        0xBE, 0x7A, 0xCF, 0xCB, 0x97, 0xA9, 0x42, 0xE8, 0x9C, 0x71, 0x99, 0x94, 0x91, 0xE3, 0xAF, 0xAC,
    ]

    init(_ video: PictureBytes) throws {
        self.video = video
        var hasMovie = false
        var offset = 0
        // An XMP box may follow all the data, so it is looked for only while there is no position.
        while !hasMovie || place?.position.unlessZero.value == nil {
            let box: Box
            do {
                box = try self.box(at: offset, before: Self.endOfFile)
            } catch {
                // Behind the movie, this is the end of the file.
                if hasMovie { return } else { throw error }
            }
            if box.name == "moov" {
                try readChildren(of: box)
                hasMovie = true
            } else if box.name == "uuid", box.content.count > 16,
                try video.read(16, at: box.content.lowerBound) == Self.xmpIdentifier
            {
                xmp = [Array(try content(of: box).rest.dropFirst(16))]
            }
            offset = box.content.upperBound
        }
    }

    private mutating func box(at offset: Int, before end: Int) throws -> Box {
        boxCount += 1
        guard boxCount <= Self.mostBoxes else { throw DamagedPicture() }
        return try video.box(at: offset, before: end)
    }

    /// Empty for a box too large to be what wend looks for, such as one with a cover picture.
    private func content(of box: Box) throws -> BoxFields {
        BoxFields(
            box.content.count > Self.mostContentBytes
                ? [] : try video.read(box.content.count, at: box.content.lowerBound))
    }

    /// Of the movie, or of the user data in it.
    private mutating func readChildren(of parent: Box) throws {
        var offset = parent.content.lowerBound
        while parent.content.upperBound - offset >= 8 {
            let child: Box
            do {
                child = try box(at: offset, before: parent.content.upperBound)
            } catch {
                // Cameras end their user data with padding or with bytes of their own.
                if parent.name == "udta" || parent.content.upperBound == Self.endOfFile { return } else { throw error }
            }
            switch child.name {
            case "udta" where parent.name == "moov": try readChildren(of: child)
            case "mvhd": try clock.read(header: content(of: child))
            case "meta": try readItems(in: content(of: child))
            case "©xyz", "©day": take(Self.userText(try content(of: child)), as: child.name)
            case "date": take(Array(try content(of: child).rest), as: child.name)
            case "loci": if place == nil { place = try VideoPlace(locationBox: content(of: child)) }
            case "XMP_": xmp = [Array(try content(of: child).rest)]
            default: try clock.note(box: child.name) { [self] in try content(of: child) }
            }
            offset = child.content.upperBound
        }
    }

    /// The text follows its length and its language.
    private static func userText(_ content: BoxFields) -> [UInt8] { Array(content.rest.dropFirst(4)) }

    /// The items of `ilst` are named by their box's type, or by its number in the list of `keys`.
    private mutating func readItems(in meta: BoxFields) throws {
        var meta = meta
        // MP4 puts a version first, and QuickTime does not.
        if meta.rest.starts(with: [0, 0, 0, 0]) { _ = try meta.take(4) }
        // Makers put boxes of their own here, and one that makes no sense says nothing of a position elsewhere.
        guard let boxes = try? meta.boxes() else { return }
        var keys: [String] = []
        if var list = boxes.first(where: { $0.name == "keys" })?.content {
            _ = try list.take(8)
            keys = try list.boxes().map { String(decoding: $0.content.rest, as: UTF8.self) }
        }
        if keys.contains(where: { $0.hasPrefix("com.android.") || $0 == "com.apple.quicktime.make" }) {
            clock.knowsZone = true
        }
        for item in try boxes.first(where: { $0.name == "ilst" })?.content.boxes() ?? [] {
            let number = item.name.unicodeScalars.reduce(0) { $0 << 8 | Int($1.value) }
            guard let data = try? item.content.boxes().first(where: { $0.name == "data" }) else { continue }
            // The value follows its type and its locale.
            take(
                Array(data.content.rest.dropFirst(8)),
                as: keys.indices.contains(number - 1) ? keys[number - 1] : item.name)
        }
    }

    private mutating func take(_ value: [UInt8], as key: String) {
        var text: String { value.withByteView { $0.part(upTo: min(100, $0.find(0) ?? 100)).trimmed.string } }
        switch key {
        case "com.apple.quicktime.location.ISO6709": place = VideoPlace(iso6709: text)
        case "©xyz", "location": if place?.position.unlessZero.value == nil { place = VideoPlace(iso6709: text) }
        case "com.apple.quicktime.location.accuracy.horizontal": accuracy = text.withByteView { NumberText.parse($0) }
        case "com.apple.quicktime.creationdate": dates.insert(text, at: 0)
        case "date", "©day": dates.append(text)
        default: break
        }
    }
}
