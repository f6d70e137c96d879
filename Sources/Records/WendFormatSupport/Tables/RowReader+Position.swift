import WendFormatCore
import WendIO
import WendSyntax

extension RowReader {
    /// Where the row is, from two columns or from one.
    @inline(__always) func position() -> Required<Position> {
        let pair = position(.lat, .lon)
        return pair.isAbsent ? joinedPosition() : pair
    }

    @inline(__always) func position(_ latitude: TableField, _ longitude: TableField) -> Required<Position> {
        Required(
            latitude: degrees(latitude, as: .latitude, hemisphere: .northSouth),
            longitude: degrees(longitude, as: .longitude, hemisphere: .eastWest))
    }

    /// An end of a move, from two columns or from one.
    func position(_ latitude: TableField, _ longitude: TableField, or both: TableField) -> Required<Position> {
        let pair = position(latitude, longitude)
        return pair.isAbsent && !self[both].saysNothing ? Required(LooseDegrees.parsePair(self[both])) : pair
    }

    private func joinedPosition() -> Required<Position> {
        if !self[.position].saysNothing { return Required(LooseDegrees.parsePair(self[.position])) }
        guard !self[.route].saysNothing else { return .absent }
        let positions = WellKnownText.parse(self[.route])?.joined()
        return Required(positions?.count == 1 ? positions?.first : nil)
    }

    @inline(__always) private func degrees(_ field: TableField, as axis: LooseDegrees.Axis, hemisphere: TableField)
        -> Required<Double>
    {
        let column = layout[field]
        if column.scale == 1, !layout[hemisphere].exists,
            let degrees = NumberText.parse(cells[column.index], decimalMark: layout.decimalMark)
        {
            return .found(degrees)
        }
        return looseDegrees(cells[column.index], scale: column.scale, as: axis, hemisphere: self[hemisphere].first)
    }

    private func looseDegrees(_ cell: ByteView, scale: Double, as axis: LooseDegrees.Axis, hemisphere: UInt8?)
        -> Required<Double>
    {
        guard !cell.saysNothing else { return .absent }
        guard abs(scale) != 1 else {
            let degrees = LooseDegrees.parse(cell, as: axis, hemisphere: hemisphere, isGerman: layout.isGerman)
            // Under a header that says south or west, the value is negative with or without its sign.
            return Required(degrees.map { scale < 0 ? -abs($0) : $0 })
        }
        guard !cell.isRoundedBySpreadsheet, let number = LooseNumber(cell, decimalMark: layout.decimalMark),
            number.unit.isEmpty, scale > 1 || number.value == number.value.rounded()
        else { return .unreadable }
        return .found((scale == 1e-7 ? number.value.asSignedE7 : number.value) * scale)
    }
}
