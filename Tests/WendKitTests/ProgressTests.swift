import Foundation
import Synchronization
import Testing
import WendKit

@Suite struct ProgressTests {
    /// Runs `work` in a task that is cancelled when a step of that name begins.
    private func cancelling<Value: Sendable>(at activity: String, _ work: @escaping @Sendable (Wend) throws -> Value)
        async throws -> Value
    {
        try await Task {
            var wend = Wend()
            wend.progress = { if $0.activity == activity { withUnsafeCurrentTask { $0?.cancel() } } }
            return try work(wend)
        }.value
    }

    @Test func eachStepRunsFromNothingToAll() throws {
        let steps = Mutex<[WorkProgress]>([])
        var wend = Wend()
        wend.progress = { step in steps.withLock { $0.append(step) } }
        _ = try wend.data(of: [.takeout], as: "gpx")
        let all = steps.withLock(\.self)
        #expect(all.filter { $0.fractionCompleted == 0 }.map(\.activity) == ["Reading", "Sorting", "Writing"])
        let reading = all.filter { $0.activity == "Reading" }.compactMap(\.fractionCompleted)
        #expect(reading.count > 2 && reading == reading.sorted() && reading.last == 1)
    }

    @Test(arguments: ["Reading", "Sorting", "Writing"]) func aCancelledConversionWritesNothing(step: String)
        async throws
    {
        let scratch = try Scratch()
        await #expect(throws: CancellationError.self) {
            try await cancelling(at: step) { try $0.convert(from: [.takeout], to: scratch["out.gpx"]) }
        }
        #expect(try FileManager.default.contentsOfDirectory(atPath: scratch.folder.path).isEmpty)
    }

    @Test func aCancelledImportStoresNothingAndLeavesNoLock() async throws {
        let scratch = try Scratch()
        let archive = Wend().archive(at: scratch["history.wend"])
        let first = try archive.importRecords(
            of: [.takeout], options: ReadOptions(from: "2023-04-03", to: "2023-04-03"))
        await #expect(throws: CancellationError.self) {
            try await cancelling(at: "Storing") { try $0.archive(at: archive.url).importRecords(of: [.takeout]) }
        }
        #expect(try archive.undoImport() == first.import)
    }

    @Test func aTimelineAndAJournalCanBeCancelled() async throws {
        let scratch = try Scratch()
        await #expect(throws: CancellationError.self) {
            try await cancelling(at: "Sorting") { try $0.timeline(of: [.takeout]) }
        }
        await #expect(throws: CancellationError.self) {
            try await cancelling(at: "Writing") { try $0.writeJournal(of: [.takeout], to: scratch.folder) }
        }
    }
}
