import WendAtlas
import WendModel

/// On which local dates each H3 cell was visited.
struct CellDays {
    /// A cell's path and a date share 64 bits, which leaves room for this resolution.
    static let finestResolution = 11
    /// A new mark is compared with this many before it, since a phone at rest hops between a few cells.
    private static let recentMarks = 4
    private static let dateBits: UInt64 = 22
    private static let earliestDate = LocalTime(.earliest, offset: .utc).date.advanced(by: -1)

    private(set) var resolution: Int
    /// Each is a cell's path and a date. After `removeRepeats`, they are in order, and the children of a cell lie
    /// together.
    private var marks: [UInt64] = []

    init(resolution: Int) { self.resolution = resolution }

    /// The dates of one cell, in order; never none.
    struct Dates: RandomAccessCollection {
        fileprivate let marks: ArraySlice<UInt64>

        var startIndex: Int { marks.startIndex }
        var endIndex: Int { marks.endIndex }
        var earliest: CalendarDate { self[startIndex] }
        var latest: CalendarDate { self[endIndex - 1] }

        subscript(index: Int) -> CalendarDate { earliestDate.advanced(by: Int(marks[index] & (1 << dateBits - 1))) }

        /// Calls `body` with each year and its dates.
        func forEachYear(_ body: (Int, Dates) -> Void) {
            var rest = self
            while !rest.isEmpty {
                let year = rest.earliest.year
                let end = rest.partitionPoint { $0.year > year }
                body(year, Dates(marks: rest.marks[..<end]))
                rest = Dates(marks: rest.marks[end...])
            }
        }
    }

    var markCount: Int { marks.count }

    var cellCount: Int {
        marks.indices.count { $0 == 0 || marks[$0] >> Self.dateBits != marks[$0 - 1] >> Self.dateBits }
    }

    /// Reserved memory costs nothing until it is used, while growing the array would hold two copies of it.
    mutating func reserve(_ count: Int) { marks.reserveCapacity(count) }

    mutating func add(_ position: Position, on date: CalendarDate) {
        let path = H3Cell(containing: position, resolution: resolution).path
        let mark = path << Self.dateBits | UInt64(Self.earliestDate.distance(to: date))
        if !marks.suffix(Self.recentMarks).contains(mark) { marks.append(mark) }
    }

    mutating func removeRepeats() {
        marks.sort()
        var previous: UInt64?
        marks.removeAll { mark in
            defer { previous = mark }
            return mark == previous
        }
    }

    /// Replaces each cell by its parent.
    mutating func coarsen() {
        for index in marks.indices {
            let mark = marks[index]
            marks[index] = (mark >> (Self.dateBits + 3)) << Self.dateBits | mark & (1 << Self.dateBits - 1)
        }
        resolution -= 1
        removeRepeats()
    }

    func forEachCell(_ body: (H3Cell, Dates) throws -> Void) rethrows {
        var rest = marks[...]
        while let path = rest.first.map({ $0 >> Self.dateBits }) {
            let own = rest.prefix { $0 >> Self.dateBits == path }
            try body(H3Cell(path: path, resolution: resolution), Dates(marks: own))
            rest = rest[own.endIndex...]
        }
    }

    /// Removes every cell that may reach into one of the places, on the dates on which that place holds.
    mutating func remove(touching places: [UserPlace]) {
        guard !places.isEmpty else { return }
        var kept: [UInt64] = []
        forEachCell { cell, dates in
            let shape = cell.shape
            let reach = shape.boundary.map(shape.centre.distance).max() ?? 0
            let touched = places.filter { shape.centre.isWithin($0.radius + reach, of: $0.position) }
            for (mark, date) in zip(dates.marks, dates) where !touched.contains(where: { $0.holds(on: date) }) {
                kept.append(mark)
            }
        }
        marks = kept
    }
}
