import WendFormatCore
import WendIO
import WendSyntax

/// Rows with more or fewer cells than the header, whose values may stand in the wrong columns.
extension RowReader {
    private static let measures: [TableField] = [.accuracy, .altitude, .verticalAccuracy, .speed, .course]

    enum Alignment {
        case whole
        /// Nothing shows that other cells than the last ones are missing.
        case short
        /// The cells that may have shifted have been taken out.
        case cut
        /// The time or the position may have shifted.
        case lost
    }

    func alignCells() -> Alignment {
        let width = layout.header.count
        if cells.count > width, layout.isTraccar, layout[.address].exists, self[.lat].startsAsNumber {
            return joinAddress()
        }
        // Surplus cells mean that some separator is not one.
        guard cells.isBlank(from: width) else { return .lost }
        guard layout.leavesOutCells && cells.count < width || hasTextForMeasure else {
            return cells.count < width && layout.lacksValue(inRowOf: cells.count) ? .short : .whole
        }
        // If the time can be read, the cells up to it have not shifted. A position right after it is trusted too.
        var trusted = max(layout[.time].index, layout[.start].index, layout[.date].index) + 1
        let needed = [TableField.lat, .lon, .position, .end].map { layout[$0].index }
        while needed.contains(trusted) { trusted += 1 }
        // A row without a number may be the header of another table, and must stay as it is.
        guard needed.allSatisfy({ $0 < trusted }), (0..<trusted).contains(where: { cells[$0].startsAsNumber }) else {
            return .lost
        }
        cells.remove(trusted..<max(trusted, cells.count))
        return .cut
    }

    private var hasTextForMeasure: Bool {
        Self.measures.contains { !self[$0].saysNothing && !self[$0].contains(where: \.isDigit) }
    }

    /// After the address comes the accuracy, which unlike a house number or a postcode always has a decimal point.
    private func joinAddress() -> Alignment {
        let width = layout.header.count
        let next = layout[.address].index + 1
        let accuracy = (next...next + cells.count - width).first {
            cells[$0].contains(ascii(".")) && NumberText.parse(cells[$0]) != nil
        }
        cells.remove(next..<(accuracy ?? cells.count))
        guard cells.count != width else { return .whole }
        // An attribute has a comma too, and nothing shows which.
        cells.remove(next + 1..<max(next + 1, cells.count))
        return .cut
    }
}
