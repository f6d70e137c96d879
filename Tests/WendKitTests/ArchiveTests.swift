import Foundation
import Testing
import WendKit

@Suite struct ArchiveTests {
    private let wend = Wend()
    private let scratch: Scratch
    private let archive: Wend.Archive
    private let monday = ReadOptions(from: "2023-04-03", to: "2023-04-03")
    private let twoDays = ReadOptions(from: "2023-04-03", to: "2023-04-04")
    private let atWork = instant("2023-04-03T10:00:00Z")
    private let cycling = instant("2023-04-03T15:45:00Z")

    init() throws {
        scratch = try Scratch()
        archive = wend.archive(at: scratch["history.wend"])
    }

    private func entry(at time: Instant, options: ReadOptions = ReadOptions()) throws -> Wend.Timeline.Entry? {
        try wend.timeline(of: [archive.source], options: options).timeline.entry(at: time)
    }

    @Test func anImportStoresWhatItsPreviewShowedAndCanBeTakenBack() throws {
        let pending = try archive.previewImport(
            of: [.data(Data(contentsOf: Scratch.takeout), name: "download")], options: monday)
        #expect(pending.report.kept.visits == 3)
        #expect(#expect(throws: Diagnostic.self) { try archive.imports() }?.kind == .notFound)

        let first = try #require(try pending.commit())
        #expect(first.added == pending.report.kept)
        #expect(first.sources == ["download"])
        #expect(#expect(throws: Diagnostic.self) { try pending.commit() }?.kind == .usage)

        let second = try archive.importRecords(of: [.takeout], options: twoDays)
        #expect(second.report.existing.visits == 3)
        #expect(try archive.importRecords(of: [.takeout], options: twoDays).import == nil)
        #expect(try !archive.previewImport(of: [.takeout], options: monday).changesAnything)
        #expect(try archive.imports() == [first, second.import])

        #expect(#expect(throws: Diagnostic.self) { try archive.undoImport(first) }?.kind == .changedMeanwhile)
        #expect(try archive.undoImport() == second.import)
        #expect(try wend.read(from: [archive.source]).history.counts == first.added)
    }

    @Test func aPreviewThatNoLongerHoldsIsNotStored() throws {
        let pending = try archive.previewImport(of: [.takeout], options: twoDays)
        let promised = pending.report.kept.visits
        try archive.importRecords(of: [.takeout], options: monday)
        #expect(#expect(throws: Diagnostic.self) { try pending.commit() }?.kind == .changedMeanwhile)
        #expect(try archive.imports().count == 1)
        #expect(pending.report.kept.visits == promised - 3)
        #expect(try pending.commit()?.added.visits == promised - 3)
    }

    @Test func importsFromSeveralTasksTakeTurns() async throws {
        try await withThrowingTaskGroup { group in
            for day in 1...4 {
                let visit = Visit(
                    start: instant("2024-03-0\(day)T08:00:00Z"), end: instant("2024-03-0\(day)T09:00:00Z"),
                    position: Scratch.home)
                group.addTask { try archive.importRecords(of: [.history(History(points: [], visits: [visit]))]) }
            }
            try await group.waitForAll()
        }
        #expect(try archive.imports().map(\.added.visits) == [1, 1, 1, 1])
    }

    @Test func anUndoneImportComesBackAlsoInABackup() throws {
        let entry = try archive.importRecords(of: [.takeout], options: monday).import
        try archive.undoImport()
        let copy = wend.archive(at: scratch["copy.wend"])
        try archive.backUp(to: copy.url)
        #expect(try copy.imports().isEmpty && copy.redoImport() == entry)
        #expect(#expect(throws: Diagnostic.self) { try archive.backUp(to: copy.url) }?.kind == .alreadyExists)
    }

    @Test func aPointIsDroppedAndAPrivateNoteIsNotListed() throws {
        let points = (0..<3).map { Point(time: instant("2023-04-03T10:0\($0):00Z"), position: Scratch.home) }
        let visit = Visit(start: points[0].time, end: instant("2023-04-03T11:00:00Z"), position: Scratch.home)
        try archive.importRecords(of: [.history(History(points: points, visits: [visit]))])
        try archive.correct(.dropPoint(at: instant("2023-04-03T10:01:10Z")))
        var times: [Instant] = []
        try wend.read(from: [archive.source]).history.points.forEach { times.append($0.time) }
        #expect(times == [points[0].time, points[2].time])

        try archive.correct(.note("Door code", at: atWork))
        #expect(try archive.corrections().map(\.note) == [nil, "Door code"])
        try archive.correct(.roles([.private], at: atWork))
        #expect(try archive.corrections().allSatisfy { $0.note == nil && $0.summary.contains("private") })
    }

    @Test func aCorrectionCountsUntilItIsTakenBack() throws {
        try archive.importRecords(of: [.takeout], options: monday)
        let correction = try archive.correct(.name("Office", at: atWork)).correction
        #expect(correction.summary == "The stay at 2023-04-03 12:00: named its place “Office”")
        #expect(try archive.corrections() == [correction])
        #expect(try entry(at: atWork)?.stay?.title == "Office")
        #expect(try wend.read(from: [archive.source]).history.visits.first?.name == "Office")
        #expect(
            try entry(at: atWork, options: ReadOptions { $0.appliesCorrections = false })?.stay?.title
                == "Kranich & Söhne Studio")

        try archive.revert(correction.id)
        #expect(try entry(at: atWork)?.stay?.title == "Kranich & Söhne Studio")
        #expect(
            #expect(throws: Diagnostic.self) { try archive.revert(correction.id) }?.remedy
                == "`corrections()` lists them")
    }

    @Test func eachEditDoesWhatItSays() throws {
        try archive.importRecords(of: [.takeout], options: monday)
        func entry(after edit: Wend.Archive.Edit, at time: Instant) throws -> Wend.Timeline.Entry? {
            let id = try archive.correct(edit).correction.id
            let entry = try self.entry(at: time)
            try archive.revert(id)
            return entry
        }
        let cafe = position(52.5035, 13.3301)
        let hour = atWork..<instant("2023-04-03T11:00:00Z")
        #expect(try entry(after: .position(cafe, at: atWork), at: atWork)?.stay?.position == cafe)
        #expect(try entry(after: .mode(.bus, at: cycling), at: cycling)?.move?.mode == .bus)
        #expect(try entry(after: .times(end: cycling, at: atWork), at: atWork)?.end.instant == cycling)
        #expect(try entry(after: .split(at: atWork), at: atWork)?.start.instant == atWork)
        #expect(try entry(after: .note("Review", at: atWork), at: atWork)?.stay?.notes == "Review")
        #expect(try entry(after: .confirm(at: atWork), at: atWork)?.isConfirmed == true)
        #expect(try entry(after: .roles([.private], radius: 200, at: atWork), at: atWork)?.isGap == true)
        #expect(try entry(after: .delete(at: cycling), at: cycling)?.isGap == true)
        #expect(try entry(after: .delete(during: hour), at: atWork)?.isGap == true)
        #expect(try entry(after: .addStay(cafe, name: "Café", during: hour), at: atWork)?.stay?.title == "Café")
        #expect(try entry(after: .addMove(.walking, during: hour), at: atWork)?.move?.mode == .walking)
    }

    @Test func aTripTakesATitle() throws {
        try archive.importRecords(of: [.takeout], options: ReadOptions(from: "2023-04-19", to: "2023-04-25"))
        try archive.remember([NamedPlace(name: "Flat", position: Scratch.home, roles: [.home])])
        try archive.correct(.title("A long weekend", at: instant("2023-04-22T12:00:00Z")))
        #expect(try wend.timeline(of: [archive.source]).timeline.trips.map(\.title) == ["A long weekend"])
    }

    @Test func anEditThatDoesNotFitStoresNothing() throws {
        try archive.importRecords(of: [.takeout], options: monday)
        let misfit = #expect(throws: Diagnostic.self) { try archive.correct(.mode(.bus, at: atWork)) }
        #expect(misfit?.problem.hasPrefix("`mode` needs a move, but 2023-04-03 12:00 is in the stay") == true)
        #expect(misfit?.remedy == "give another time, or replace this one with `addStay` or `addMove`")
        let never = Instant(milliseconds: .max)
        let edits: [Wend.Archive.Edit] = [
            .name(" ", at: atWork), .times(at: atWork), .confirm(at: never), .times(end: never, at: atWork),
            .delete(during: Instant(milliseconds: .min)..<never), .delete(during: atWork..<atWork),
            .roles([.private], radius: .nan, at: atWork),
        ]
        for edit in edits { #expect(throws: Diagnostic.self) { try archive.correct(edit) } }
        #expect(try archive.corrections().isEmpty)
    }
}
