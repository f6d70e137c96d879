import WendIO
import WendModel
import WendPlatform
import WendSyntax

/// The options that a vault remembers. Nil is one that was never given.
package struct JournalSettings: Equatable, Sendable {
    /// The path of the day notes, with the tokens of `NameTemplate`.
    package var name: String?
    /// wend's own folder in the vault.
    package var folder: String?
    /// A file, or the name of a built-in template.
    package var template: String?
    package var templates: String?
    package var units: Units?
    /// The time zone, as it was typed.
    package var zone: String?
    package var hasGPX: Bool?
    package var isDaysOnly: Bool?
    package var hasSketches: Bool?

    package init() {}

    /// With those of `earlier` where it has none.
    func completed(from earlier: Self) -> Self {
        var all = self
        all.name = name ?? earlier.name
        all.folder = folder ?? earlier.folder
        all.template = template ?? earlier.template
        all.templates = templates ?? earlier.templates
        all.units = units ?? earlier.units
        all.zone = zone ?? earlier.zone
        all.hasGPX = hasGPX ?? earlier.hasGPX
        all.isDaysOnly = isDaysOnly ?? earlier.isDaysOnly
        all.hasSketches = hasSketches ?? earlier.hasSketches
        return all
    }

    /// With other paths for the user's templates.
    func withPaths(_ change: (String) -> String) -> Self {
        var changed = self
        changed.templates = templates.map(change)
        changed.template = template.map { Self.isBuiltIn(template: $0) ? $0 : change($0) }
        return changed
    }

    /// Whether the text is the name of one of wend's templates, and so no path.
    package static func isBuiltIn(template: String) -> Bool {
        BuiltInTemplate.forDays.contains { $0.rawValue == template }
    }

    /// Whether the vault has the file in which it keeps them.
    package static func areRemembered(by vault: String) -> Bool {
        FileStatus(vault.appendingPath(VaultMemory.fileName)) != nil
    }
}

/// What a vault remembers between runs, in a hidden file at its root. The file is made only when there is
/// something to remember.
struct VaultMemory: Equatable {
    static let fileName = ".wend-journal.json"

    var settings = JournalSettings()
    var privacy = PrivacyMarks()
    var archive: ArchiveMark?
    /// The `Lineage` state from which it was last written.
    var archiveState: String?
    /// How often the archive has lost some of that. Notes from before such a loss count as another input's, and so stay.
    var restoreCount = 0

    private struct Stored: Decodable {
        let name: String?
        let folder: String?
        let template: String?
        let templates: String?
        let units: String?
        let tz: String?
        let gpx: Bool?
        let daysOnly: Bool?
        let sketches: Bool?
        let privatePlaces: Int?
        let hiddenAt: [Int64]?
        let archive: String?
        let archiveFile: String?
        let archiveState: String?
        let restores: Int?
    }

    /// The file's content. A template inside the vault is named from its root, so that the vault can be moved.
    func bytes(for vault: String) -> [UInt8] {
        let root = FileSystem.resolve(vault)?.appendingPath("")
        let settings = settings.withPaths { path in
            let full = FileSystem.resolve(path) ?? path
            return root.flatMap { full.hasPrefix($0) ? "./" + full.dropFirst($0.count) : nil } ?? full
        }
        let json = JSONValue([
            "name": settings.name, "folder": settings.folder, "template": settings.template,
            "templates": settings.templates, "units": settings.units?.rawValue, "tz": settings.zone,
            "gpx": settings.hasGPX, "days_only": settings.isDaysOnly, "sketches": settings.hasSketches,
            "private_places": privacy.count > 0 ? privacy.count : nil,
            "hidden_at": privacy.times.isEmpty ? nil : privacy.times.map { Int($0.milliseconds) },
            "archive": archive?.origin, "archive_file": archive?.file, "archive_state": archiveState,
            "restores": restoreCount > 0 ? restoreCount : nil,
        ])
        return Array((json.pretty + "\n").utf8)
    }
}

extension VaultMemory {
    init(of vault: String) throws {
        let path = vault.appendingPath(Self.fileName)
        guard FileStatus(path) != nil else { return }
        let decoder = JSONDecoder()
        decoder.keyDecodingStrategy = .convertFromSnakeCase
        guard let stored = try? decoder.decode(Stored.self, from: Data(FileSystem.contents(of: path))) else {
            throw Diagnostic(
                "cannot read the options that the vault remembers", path: path,
                remedy: "give all options and private places again, and \(add: .rebuild)")
        }
        settings.name = stored.name
        settings.folder = stored.folder
        settings.template = stored.template
        settings.templates = stored.templates
        settings.units = stored.units.flatMap(Units.init)
        settings.zone = stored.tz
        settings.hasGPX = stored.gpx
        settings.isDaysOnly = stored.daysOnly
        settings.hasSketches = stored.sketches
        settings = settings.withPaths { $0.hasPrefix("/") ? $0 : vault.appendingPath($0) }
        archive = stored.archive.map { ArchiveMark(origin: $0, file: stored.archiveFile) }
        archiveState = stored.archiveState
        restoreCount = min(max(stored.restores ?? 0, 0), .max - 1)
        privacy = PrivacyMarks(
            count: stored.privatePlaces ?? 0, times: (stored.hiddenAt ?? []).map(Instant.init(milliseconds:)))
    }
}
