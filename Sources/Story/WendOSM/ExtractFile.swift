import CReadOSM
import WendIO
import WendModel
import WendPlaces
import WendPlatform

/// One pass through an OpenStreetMap file, by readosm. What it has no handler for is not decoded.
final class ExtractFile {
    /// A handler ends the pass by returning false.
    var onNode: ((readosm_node) -> Bool)?
    var onWay: ((readosm_way) -> Bool)?
    var onRelation: ((readosm_relation) -> Bool)?

    private static let elementsBetweenReports = 20_000

    private let path: String
    private let advance: (Int) -> Void
    private var descriptor: Int32?
    private var elementCount = 0
    private var reportedBytes = 0

    /// `advance` is told how many more bytes have been read.
    init(_ path: String, advance: @escaping (Int) -> Void) {
        self.path = path
        self.advance = advance
    }

    func read() throws {
        if let packing = UnreadPacking.name(in: path) {
            throw Diagnostic(
                "its blocks are packed with \(packing), and wend reads only zlib", path: path,
                remedy: "pack it anew with `osmium cat FILE -o new.osm.pbf`, or download the usual .osm.pbf")
        }
        var handle: UnsafeRawPointer?
        defer { readosm_close(handle) }
        try check(readosm_open(path, &handle))
        // readosm tells no progress, but the position of the file that it opened does.
        descriptor = FileStatus(path)?.openDescriptor
        let node: readosm_node_callback = { ExtractFile.pass($1, to: \.onNode, of: $0) }
        let way: readosm_way_callback = { ExtractFile.pass($1, to: \.onWay, of: $0) }
        let relation: readosm_relation_callback = { ExtractFile.pass($1, to: \.onRelation, of: $0) }
        try check(
            readosm_parse(
                handle, Unmanaged.passUnretained(self).toOpaque(), onNode == nil ? nil : node, onWay == nil ? nil : way,
                onRelation == nil ? nil : relation))
    }

    @inline(__always) private static func pass<Element>(
        _ element: UnsafePointer<Element>?, to handler: (ExtractFile) -> ((Element) -> Bool)?,
        of context: UnsafeRawPointer?
    ) -> Int32 {
        guard let element, let context else { return READOSM_OK }
        let file = Unmanaged<ExtractFile>.fromOpaque(context).takeUnretainedValue()
        file.elementCount += 1
        if file.elementCount.isMultiple(of: elementsBetweenReports) { file.reportProgress() }
        return handler(file)?(element.pointee) == false ? READOSM_ABORT : READOSM_OK
    }

    private func reportProgress() {
        guard let descriptor, case let bytes = Int(lseek(descriptor, 0, SEEK_CUR)), bytes > reportedBytes else {
            return
        }
        advance(bytes - reportedBytes)
        reportedBytes = bytes
    }

    private func check(_ status: Int32) throws {
        switch status {
        case READOSM_OK, READOSM_ABORT: return
        case READOSM_FILE_NOT_FOUND: throw Diagnostic.system("open", path)
        case READOSM_INSUFFICIENT_MEMORY: throw Diagnostic("there is not enough memory to read it", path: path)
        case READOSM_INVALID_SUFFIX:
            throw Diagnostic(
                "an OpenStreetMap extract must be named *.osm.pbf or *.osm", path: path,
                remedy: "download the .osm.pbf of your area, or unpack this one")
        default:
            throw Diagnostic(
                "it is cut off or damaged, or not an OpenStreetMap extract", path: path,
                remedy: "download it again, and compare its checksum")
        }
    }
}

/// The tags of one element. They last only while its handler runs.
struct Tags {
    private let tags: UnsafeBufferPointer<readosm_tag>

    init(_ tags: UnsafePointer<readosm_tag>?, count: Int32) {
        self.tags = UnsafeBufferPointer(start: tags, count: tags == nil ? 0 : Int(count))
    }

    subscript(key: String) -> String? {
        key.withCString { key in tags.first { $0.key != nil && strcmp($0.key, key) == 0 } }?.value.map(
            String.init(cString:))
    }

    /// Nil unless it has a name and could be a place or a street.
    var feature: Feature? {
        guard !tags.isEmpty, let name = self["name"] else { return nil }
        let kind = FeatureKind.keys.lazy.compactMap { key in self[key].flatMap { FeatureKind(key: key, value: $0) } }
            .first
        // A tunnel lies under places that are not on it.
        guard let kind, kind != .fixture, kind != .street || (self["tunnel"] ?? "no") == "no" else { return nil }
        return Feature(name: name, kind: kind)
    }
}

struct Feature {
    let name: String
    let kind: FeatureKind
}
