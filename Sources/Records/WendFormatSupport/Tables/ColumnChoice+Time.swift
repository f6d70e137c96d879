import WendFormatCore
import WendIO
import WendSyntax

extension ColumnChoice {
    /// Finds the columns of the date and the time where the headers alone do not tell. If several columns could be
    /// meant, it returns their headers, for the user to choose from.
    mutating func settleTime() -> [String] {
        if namedByUser.contains(.time) {
            if !has(.time) { columns[.date] = nil }
            return []
        }
        if listsSavedPlaces {
            if let time = heading(.time) ?? heading(.date) ?? timeOfSaving.map({ headings[$0] }) {
                warn("\(SavedPlaces.notVisits)", remedy: "\(.columns) 'start=\(time.text)' reads the rows as visits")
            }
            isListOfSavedPlaces = true
            columns[.time] = nil
            columns[.date] = nil
            return []
        }
        guard !has(.start), !has(.startDate), !has(.hour) else { return [] }
        // A column called date may hold the clock too, and one called time then counts from the start.
        let datesHaveClocks = times(columns[.date]).contains { $0.clock ?? 0 != 0 }
        if !has(.time) || (datesHaveClocks && times(columns[.time]).allSatisfy { $0.date == nil }) {
            columns[.time] = columns.removeValue(forKey: .date)
        }
        guard !hasTime || lacksClocks else { return [] }

        let candidates = headings.indices.filter { headings[$0].field == nil && mayHoldTimes($0, needsClock: hasTime) }
        guard candidates.count == 1, let index = candidates.first, Double(values(index)[0]) == nil,
            times(index).allSatisfy({ $0.clock != nil && (hasTime || $0.date != nil) })
        else { return candidates.map { headings[$0].text } }
        columns[.date] = columns[.time]
        columns[.time] = index
        warn(
            "the column '\(headings[index].text)' was taken as the time",
            remedy: "\(.columns) time=HEADER names another")
        return []
    }

    /// Whether its times are those at which places were saved, or geocaches hidden, and not times of being there.
    private var listsSavedPlaces: Bool {
        guard !has(.start), !has(.startDate), !has(.end), !has(.kind) else { return false }
        if hasHeader("gcid") { return true }
        guard has(.name) || has(.address) else { return false }
        guard let time = heading(.time) ?? heading(.date), !isCalledFavourites else {
            return isCalledFavourites || timeOfSaving != nil && !hasTime
        }
        // A tracker's table has `created_at` too, but its names are those of a few devices.
        let names = values(columns[.name])
        return time.name.hasPrefix("creat") && !has(.time, .date) && !names.isEmpty && Set(names).count == names.count
            && !TableField.allCases.contains { $0.isMeasure && $0 != .altitude && has($0) }
    }

    /// The column that says when a place was saved, unless another may say when someone was there.
    private var timeOfSaving: Int? {
        let dated = headings.indices.filter { headings[$0].field == nil && mayHoldTimes($0, needsClock: false) }
        let areOfSaving = dated.allSatisfy { index in
            Spellings.wordsForSaving.contains { headings[index].key.contains($0) }
        }
        return areOfSaving ? dated.first : nil
    }

    /// The columns that would decide how times are read or fixes judged, had they a value in the first rows. Loggers
    /// write rows long before they have a fix.
    var awaitedColumns: [Int] {
        guard !has(.kind), !rows.isEmpty else { return [] }
        let deciding: Set<TableField> = [.time, .date, .offset, .lat, .confirmed]
        return headings.indices.filter { index in
            let matters = headings[index].field.map { deciding.contains($0) } ?? !hasTime
            return matters && values(index).isEmpty
        }
    }

    /// Whether the first rows have dates and no clock times.
    var lacksClocks: Bool {
        let times = [TableField.start, .end, .startDate, .endDate, .time].flatMap { self.times(columns[$0]) }
        return !times.isEmpty && times.allSatisfy { $0.clock == nil }
    }

    private func mayHoldTimes(_ index: Int, needsClock: Bool) -> Bool {
        let times = values(index).filter { text in
            guard let time = text.withByteView({ LooseTime($0) }), time.clock != nil || !needsClock else {
                return false
            }
            // A bare number could be an id, unless it is an epoch time of this century.
            let number = Double(text.replacing(",", with: "."))
            return number.map { (1e9..<2e9).contains($0 > 1e11 ? $0 / 1000 : $0) } ?? true
        }
        return times.count * 2 > rows.count
    }
}
