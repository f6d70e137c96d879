import Testing
import WendIO
import WendModel
import WendTestSupport

/// The tests of `wend update` each have an archive, and save its outputs in their own workspace.
protocol UpdatingSuite {
    var archive: EditedArchive { get }
}

extension UpdatingSuite {
    static var daily: [String] { ["--to", "gpx", "--split", "day"] }
    static var thirdDay: String { EditedArchive.visit("03T10:00", "03T11:00", EditedArchive.shop) }
    static var secretShop: String { "name,lat,lon,radius,role\nSecret,64.12,-21.8,500,private\n" }

    static func archiveWithOwnSettings() throws -> EditedArchive {
        let archive = try EditedArchive()
        archive.workspace.environment["XDG_CONFIG_HOME"] = archive.workspace.path("config")
        return archive
    }

    var workspace: Workspace { archive.workspace }

    func succeed(_ command: String, _ options: [String]) throws {
        let run = archive.run(command, options)
        try #require(run.status == 0, "\(run.errors)")
    }

    func saveDays(_ more: String...) throws {
        try succeed("convert", ["-o", "./days", "--save"] + Self.daily + more)
    }

    @discardableResult func update(adding jsonl: String, _ more: String...) -> Workspace.Run {
        workspace.wend(["update", "./h.wend", "-", "--yes"] + more, input: jsonl)
    }

    func contents(_ folder: String) throws -> [String: String] {
        Dictionary(
            uniqueKeysWithValues: try workspace.files(in: folder).map { ($0, try workspace.read("\(folder)/\($0)")) })
    }

    func listed(_ key: String) -> [String] {
        (archive.run("update", "--list", "--json").json["outputs"] as? [[String: Any]] ?? []).map { "\($0[key] ?? "")" }
    }

    func statuses() -> [FileStatus?] { workspace.files().map { FileStatus(workspace.path($0)) } }

    func letTimePass() { workspace.now = LocalTime(workspace.now.instant + .hours(2), offset: .utc) }
}
