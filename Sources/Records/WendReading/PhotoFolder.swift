import WendFormatCore
import WendIO

/// The photos among some files on disk, read on every core. It can be kept, so that they need not be read again.
package struct PhotoFolder {
    /// A picture or video, with what its sidecar adds.
    package struct Picture {
        package let path: String
        package let facts: PhotoFacts
        /// The path of its XMP sidecar, if it has one that can be read.
        package let sidecar: String?
    }

    private(set) var photoFiles: [(path: String, format: String, facts: PhotoFacts)] = []
    /// The files of other formats, and those that cannot be opened.
    package private(set) var otherFiles: [(path: String, size: Int)] = []

    /// Each path is that of a folder, or of a file that brings its XMP sidecars.
    package init(_ paths: [String], settings: InputSettings, pipeline: Pipeline) throws {
        var seen: Set<String> = []
        let files = try paths.flatMap { path -> [(path: String, size: Int)] in
            guard let status = FileStatus(path) else { throw Diagnostic.system("open", path) }
            return status.isFolder ? try FileSystem.files(below: path) : Self.withSidecars(path)
        }.filter { seen.insert($0.path).inserted }
        let formats = pipeline.registry.readable.filter { $0 is any PhotoFormat }
        let binary = formats.filter { $0 is any BinaryFormat }
        let named = Set(paths)
        pipeline.meter?.begin("Reading photos", total: files.count)
        let found = try OrderedWork.map(files) { file -> (format: String, facts: PhotoFacts)? in
            defer { pipeline.meter?.advance(by: 1) }
            guard let bytes = try? ByteReader(File(reading: file.path)) else { return nil }
            let isNamed = named.contains(file.path)
            return try Self.read(bytes, at: file.path, isNamed: isNamed, among: binary, settings: settings)
                ?? Self.read(
                    bytes.asText(encoding: nil), at: file.path, isNamed: isNamed, among: formats, settings: settings)
        }
        for (file, photo) in zip(files, found) {
            if let photo { photoFiles.append((file.path, photo.format, photo.facts)) } else { otherFiles.append(file) }
        }
    }

    /// In the order of their paths. A raw file and its JPEG are two, since each needs a sidecar.
    package var pictures: [Picture] {
        var album = PhotoAlbum()
        album.entries = photoFiles.enumerated().map { PhotoAlbum.Entry(document: $0, path: $1.path, facts: $1.facts) }
        return album.pairs().filter { ["photo", "video"].contains(photoFiles[$0.picture.document].format) }.map {
            Picture(
                path: $0.picture.path, facts: ($0.sidecar?.merged(with: [$0.picture]) ?? $0.picture).facts,
                sidecar: $0.sidecar?.facts.isBesidePicture == true ? $0.sidecar?.path : nil)
        }
    }

    private static func withSidecars(_ path: String) -> [(path: String, size: Int)] {
        [path, path + ".xmp", path.withoutExtension + ".xmp"].compactMap { path in
            FileStatus(path).flatMap { $0.isRegular ? (path, $0.size) : nil }
        }
    }

    private static func read(
        _ reader: ByteReader, at path: String, isNamed: Bool, among formats: [any ReadableFormat],
        settings: InputSettings
    ) throws -> (format: String, facts: PhotoFacts)? {
        let probe = Probe(path: path, reader: reader, isNamed: isNamed, settings: settings)
        let format = formats.first { $0.recognise(probe) == .certain } ?? formats.first { $0.recognise(probe) != nil }
        guard let format else { return nil }
        var found: PhotoFacts?
        let input = Input(path: path, reader: reader, isOnDisk: true, settings: settings) { batch in
            for case (_, .photo(let facts)) in batch.notes { found = facts }
        }
        try format.read(input)
        try input.flush()
        return found.map { (format.name, $0) }
    }
}

extension String {
    /// A path without the extension of its file.
    package var withoutExtension: String { fileExtension.isEmpty ? self : String(dropLast(fileExtension.count + 1)) }
}
