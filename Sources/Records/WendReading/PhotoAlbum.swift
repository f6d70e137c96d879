import WendFormatCore
import WendIO
import WendSyntax

/// Pairs pictures with their sidecars, which may lie in another part of a Takeout, so that each shot counts once.
struct PhotoAlbum {
    struct Entry {
        /// Which of the files that were read it is.
        let document: Int
        var path: String
        var facts: PhotoFacts
        /// False for a sidecar whose picture is not among the files.
        var hasPicture = true
    }

    var entries: [Entry] = []

    /// One entry for each shot, with the path of its picture. The order does not depend on that of an archive.
    func shots() -> [Entry] {
        let entries = entries.sorted { FileSystem.isInByteOrder($0.path, $1.path) }
        let sidecars = entries.filter { $0.facts.describedName != nil }
        let index = SidecarIndex(sidecars)
        var pictures = [[Entry]](repeating: [], count: sidecars.count)
        var unpaired: [Entry] = []
        for picture in entries where picture.facts.describedName == nil {
            if let sidecar = index.sidecar(of: picture) {
                pictures[sidecar].append(picture)
            } else {
                unpaired.append(picture)
            }
        }
        return unpaired + zip(sidecars, pictures).map { $0.merged(with: $1) }
    }

    /// Each picture with its sidecar.
    func pairs() -> [(picture: Entry, sidecar: Entry?)] {
        let sidecars = entries.filter { $0.facts.describedName != nil }
        let index = SidecarIndex(sidecars)
        return entries.filter { $0.facts.describedName == nil }.map { picture in
            (picture, index.sidecar(of: picture).map { sidecars[$0] })
        }
    }
}

extension PhotoAlbum.Entry {
    /// In metres: a sidecar within this distance has only rounded the picture's position.
    private static let sameSpot = 10.0

    /// Of the picture.
    var name: String { facts.describedName ?? String(path.split(separator: "/").last ?? "") }

    /// The same in every part of a Takeout.
    fileprivate var folderAndName: String { (path.split(separator: "/").dropLast().last ?? "") + "/" + name }
    /// The path up to the file's name.
    fileprivate var folder: Substring { path[..<(path.lastIndex(of: "/").map(path.index(after:)) ?? path.startIndex)] }
    fileprivate var stem: Substring { name[..<(name.lastIndex(of: ".") ?? name.endIndex)] }

    /// The sidecar is preferred, since it holds the person's corrections. Where the two agree, the picture's
    /// values are used, since they are more complete.
    func merged(with pictures: [Self]) -> Self {
        var shot = self
        // Of a raw file and its JPEG, only the JPEG can be shown in a note.
        let named = pictures.first { $0.name == name } ?? pictures.first(where: \.path.isJPEGPath)
        guard let picture = named ?? pictures.first else {
            shot.path = folder + name
            shot.hasPicture = false
            return shot
        }
        shot.path = picture.path
        shot.facts.camera = picture.facts.camera
        shot.facts.cameraClock = picture.facts.cameraClock
        // A sidecar may hold no time, or repeat the camera's clock without its offset.
        if facts.draft.time.value == nil
            ? facts.isBesidePicture || facts.draft.position.value == nil : repeatsClock(of: picture)
        {
            if picture.facts.draft.time.value != nil { shot.facts.draft.time = picture.facts.draft.time }
        }
        if picture.facts.exclusion != .damagedPhoto {
            shot.facts.exclusion = facts.exclusion ?? picture.facts.exclusion
        }
        if picture.facts.isComplete, !shot.facts.isComplete || agrees(with: picture) {
            shot.facts.draft = picture.facts.draft
        } else if facts.draft.position.value == nil, picture.facts.draft.position.value != nil {
            shot.facts.draft.position = picture.facts.draft.position
        }
        // A sidecar copies a void position without its status.
        if picture.facts.draft.point.isOutlier, let void = picture.facts.draft.position.value {
            shot.facts.draft.point.isOutlier =
                shot.facts.draft.position.value?.isWithin(Self.sameSpot, of: void) == true
        }
        return shot
    }

    private func repeatsClock(of picture: Self) -> Bool {
        guard let own = facts.draft.time.value, own.isFloating, let clock = picture.facts.cameraClock else {
            return false
        }
        return own.instant.seconds == (clock.instant + (clock.offset?.span ?? .zero)).seconds
    }

    private func agrees(with picture: Self) -> Bool {
        let own = facts.draft
        let other = picture.facts.draft
        guard let time = other.time.value, !time.isFloating, let position = other.position.value else { return false }
        return own.time.value?.instant.seconds == time.instant.seconds
            && own.position.value?.isWithin(Self.sameSpot, of: position) == true
    }
}

private struct SidecarIndex {
    private let sidecars: [PhotoAlbum.Entry]
    private var byName: [String: Int] = [:]
    private var byPath: [String: Int] = [:]
    private var bySecond: [Int64: [Int]] = [:]

    /// Two clocks can be this many quarters of an hour apart.
    private static let zoneDifferences = (-104...104).sorted { abs($0) < abs($1) }.map { Int64($0) * 900 }
    /// Google cuts longer file names.
    private static let cutLength = 40
    private static let burstLimit = 64

    init(_ sidecars: [PhotoAlbum.Entry]) {
        self.sidecars = sidecars
        for (index, sidecar) in sidecars.enumerated() {
            guard !sidecar.facts.isBesidePicture else {
                byPath[sidecar.folder + sidecar.name] = index
                continue
            }
            byName[sidecar.folderAndName] = index
            if let time = sidecar.facts.draft.time.value { bySecond[time.instant.seconds, default: []].append(index) }
        }
    }

    /// By name, or for an edited copy or a name that was cut, by a like name and the same time in any zone.
    func sidecar(of picture: PhotoAlbum.Entry) -> Int? {
        if let index = byName[picture.folderAndName] { return index }
        if let index = byPath[picture.path] ?? byPath[String(picture.folder + picture.stem)] { return index }
        guard !bySecond.isEmpty, let second = picture.facts.draft.time.value?.instant.seconds else { return nil }
        for difference in Self.zoneDifferences {
            let candidates = bySecond[second + difference]?.prefix(Self.burstLimit)
            if let index = candidates?.first(where: { Self.areAlike(sidecars[$0].stem, picture.stem) }) { return index }
        }
        return nil
    }

    private static func areAlike(_ a: Substring, _ b: Substring) -> Bool {
        let (short, long) = a.count <= b.count ? (a, b) : (b, a)
        return long.hasPrefix(short)
            && (short.count >= cutLength || long.dropFirst(short.count).first?.isNumber != true)
    }
}

/// A picture that has a time and no position. It is no record, since it says nothing of where the person was.
package struct TimedPhoto: Sendable {
    /// It is floating if only the history can tell the zone of the camera's clock.
    package let time: Timestamp
    package let path: String
}

extension Array {
    /// In time order, without the copies that albums hold of a picture, and without the raw file beside a JPEG.
    func sortedWithoutCopies(time: (Element) -> Instant, path: (Element) -> String) -> [Element] {
        let keys = map { (time($0), path($0).isJPEGPath ? 0 : 1) }
        var seen: Set<String> = []
        return indices.sorted { keys[$0] < keys[$1] }.map { self[$0] }.filter { photo in
            seen.insert("\(time(photo).milliseconds) \(path(photo).fileName.withoutExtension)").inserted
        }
    }
}

extension String {
    fileprivate var isJPEGPath: Bool { ["jpg", "jpeg"].contains(fileExtension) }
}
