import WendFormatCore
import WendIO
import WendSyntax

/// Works out from all the dates of a file which of their numbers is the day.
package struct DateEvidence: Sendable {
    /// The three numbers and the separator of each different date. There are at most a few thousand.
    private var spellings: Set<SIMD4<Int>> = []
    private var last = SIMD4<Int>()

    package init() {}

    package mutating func add(_ date: LooseDate) {
        guard case .unordered(let first, let second, let third, let separator) = date else { return }
        let spelling = SIMD4(first, second, third, Int(separator))
        if spelling != last, DateOrder.allCases.contains(where: { date.date(in: $0) != nil }) {
            spellings.insert(spelling)
        }
        last = spelling
    }

    package mutating func merge(_ other: DateEvidence) { spellings.formUnion(other.spellings) }

    /// The one order that fits all dates.
    package func onlyFittingOrder(line: Int?) throws -> DateOrder {
        let dates = spellings.sorted { ($0[2], $0[1], $0[0], $0[3]) < ($1[2], $1[1], $1[0], $1[3]) }.map(Self.date)
        var orders = DateOrder.allCases.filter { order in dates.allSatisfy { $0.date(in: order) != nil } }
        if orders.count > 1, !mayStartWithYear { orders.removeAll { $0 == .ymd } }
        guard let order = orders.first else {
            throw Diagnostic(
                "some dates can only be day/month and others only month/day", line: line,
                remedy: "mend them, or give \(.dateOrder) dmy or \(.dateOrder) mdy to skip those that do not fit")
        }
        guard
            let example = dates.first(where: { date in orders.contains { date.date(in: $0) != date.date(in: order) } })
        else { return order }
        let readings: [Message] = orders.compactMap { order in
            example.date(in: order).map { "\(.dateOrder) \(order) for \($0.day) \($0.monthName) \($0.year)" }
        }
        throw Diagnostic(
            "no date shows which number is the day, as in \(Self.text(example))", line: line,
            remedy: Message(
                command: readings.map(\.forCommand).listed(with: "or"),
                library: readings.map(\.forLibrary).listed(with: "or")))
    }

    /// Whether the first number may be a two-digit year. The year is the number that changes least. Where that does not
    /// tell, the separator does: 24-03-01 often starts with the year, and 24/03/01 hardly ever.
    private var mayStartWithYear: Bool {
        let firsts = Set(spellings.map { $0[0] }).count
        let thirds = Set(spellings.map { $0[2] }).count
        return firsts == thirds ? spellings.contains { $0[3] == ascii("-") } : firsts < thirds
    }

    private static func date(_ spelling: SIMD4<Int>) -> LooseDate {
        .unordered(spelling[0], spelling[1], spelling[2], separator: UInt8(truncatingIfNeeded: spelling[3]))
    }

    private static func text(_ date: LooseDate) -> String {
        guard case .unordered(let first, let second, let third, let separator) = date else { return "" }
        let mark = separator == ascii("-") ? "-" : separator == ascii(".") ? "." : "/"
        return [first, second, third].map { $0.padded(2) }.joined(separator: mark)
    }
}
