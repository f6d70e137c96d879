import WendModel

/// The formats that a run knows.
package struct FormatRegistry: Sendable {
    package private(set) var formats: [any Format]

    package init(_ formats: [any Format]) { self.formats = formats }

    /// Takes the place of a format of the same name.
    package mutating func register(_ format: any Format) {
        formats.removeAll { $0.name == format.name }
        formats.append(format)
    }

    package var readable: [any ReadableFormat] { formats.compactMap { $0 as? any ReadableFormat } }
    package var writable: [any WritableFormat] { formats.compactMap { $0 as? any WritableFormat } }

    package func reader(named name: String) throws -> any ReadableFormat {
        guard let format = readable.first(where: { $0.name == name.lowercased() }) else {
            throw Diagnostic.unknown("format to read", name, among: readable.map(\.name))
        }
        return format
    }

    package func writer(named name: String) throws -> any WritableFormat {
        guard let format = writable.first(where: { $0.name == name.lowercased() }) else {
            throw Diagnostic.unknown("format to write", name, among: writable.map(\.name))
        }
        return format
    }

    /// Nil when no format, or more than one, has that extension.
    package func writer(forExtension fileExtension: String) -> (any WritableFormat)? {
        let matches = writable.filter { $0.fileExtension == fileExtension }
        return matches.count == 1 ? matches[0] : nil
    }
}
