import Testing
import WendKit
import WendTestSupport

/// The moves of a long history are found in parts, on several cores.
@Suite struct LongInferenceTests {
    @Test func eachMoveIsFoundOnceWhereThePartsMeet() throws {
        let start = instant("2024-01-01T00:00:00Z")
        let hours = (0..<600).map { start + .hours($0) }
        let lines = hours.enumerated().map { number, hour in
            let latitude = number.isMultiple(of: 2) ? 64.12 : 64.14
            return """
                {"kind":"visit","start":"\(hour)","end":"\(hour + .minutes(50))","lat":\(latitude),"lon":-21.8}
                {"kind":"point","time":"\(hour + .minutes(55))","lat":64.13,"lon":-21.8}

                """
        }
        let workspace = try Workspace()
        try workspace.write("in", lines.joined())
        let run = workspace.wend("convert", "./in", "--infer", "--only", "moves", "--to", "jsonl")
        let moves = try Records.read(Array(run.output.utf8), as: "jsonl").records.moves
        #expect(moves.map(\.start) == hours.map { $0 + .minutes(50) })
        #expect(moves.dropLast().map(\.end) == Array(hours.dropFirst()))
    }
}
