import WendGeometry
import WendModel
import WendPlaces
import WendStreets
import WendSyntax
import WendTimeline

/// The drives that began in a period, with their ends and purposes.
package struct MileageLog {
    /// Where a drive began or ended.
    package struct End {
        package let title: String
        /// The street and the town, as far as they are known and the title does not say them.
        package fileprivate(set) var address: String?
        fileprivate var position: Position?
        fileprivate var place: Int?
        fileprivate var key: String?
        fileprivate var hasStreet = false

        package var text: String { [title, address].compactMap(\.self).joined(separator: ", ") }
    }

    package struct Drive {
        /// Phones cut a long drive into several moves. There is at least one.
        let legs: [Entry]
        package fileprivate(set) var from: End
        package fileprivate(set) var to: End
        package let purpose: String?
        /// An instant of the stay that it leads to, through which that place can be given a purpose.
        package let arrival: Instant?

        package var start: LocalTime { legs[0].start }
        package var end: LocalTime { legs[legs.count - 1].end }
        package var metres: Double { legs.reduce(0) { $0 + ($1.distance ?? 0).rounded() } }
        package var isPartial: Bool { legs.contains(where: \.isPartial) }
        package var isEstimated: Bool { legs.contains(where: \.hasEstimatedDistance) }

        var notes: String? {
            let all = legs.compactMap(\.userNote)
            return all.isEmpty ? nil : all.joined(separator: " · ")
        }
    }

    /// How many entries away a drive's stay may be, since a walk from the car park can lie between them.
    fileprivate static let reach = 3

    package private(set) var drives: [Drive] = []
    /// The moves and gaps of the period that may have been drives, since nothing tells their mode.
    package private(set) var unknown: [Entry] = []
    /// What must be shown with its names.
    package private(set) var credit: String?

    /// With no `modes` it lists the drives. `streets` gives a street to the ends that have no address.
    package init(of story: PeriodStory, modes: Set<TravelMode>? = nil, streets: StreetsFile?) throws {
        let (timeline, period) = (story.timeline, story.period)
        let modes = modes ?? [.driving]
        let purposes = Purposes(in: timeline)
        var next = 0
        for (index, entry) in timeline.entries.enumerated()
        where index >= next && !entry.isStay && period.contains(entry.start) {
            guard let mode = entry.move?.mode else {
                if entry.distance ?? 0 > StayLimits.reach || (entry.isPartial && entry.distance == nil) {
                    unknown.append(entry)
                }
                continue
            }
            guard modes.contains(mode) else { continue }
            let legs = timeline.entries[index...].legsOfFirstDrive(purposes: purposes)
            let last = legs[legs.count - 1]
            next = index + legs.count
            let (before, after) = (timeline.stay(beside: index, step: -1), timeline.stay(beside: next - 1, step: 1))
            let from = End(at: before, or: entry.ends.from, isHidden: entry.hiddenEnds.from, in: timeline)
            let to = End(at: after, or: last.ends.to, isHidden: last.hiddenEnds.to, in: timeline)
            let purpose = purposes.purpose(of: legs, from: before?.stay, to: after?.stay)
            let arrival = after.flatMap { $0.isStay ? $0.instants.middle : nil }
            drives.append(Drive(legs: legs, from: from, to: to, purpose: purpose, arrival: arrival))
        }
        credit =
            Set(drives.flatMap { [$0.from.place, $0.to.place] }).compactMap { $0.map { timeline.places[$0] } }
            .namesCredit
        if let streets { try addStreets(from: StreetNames(in: streets, privacy: timeline.settings.privacy)) }
    }

    private mutating func addStreets(from names: StreetNames) throws {
        let positions = drives.flatMap { [$0.from, $0.to] }.filter { !$0.hasStreet }.compactMap(\.position).distinct
        let streets = Dictionary(uniqueKeysWithValues: zip(positions, try names.candidates(around: positions)))
            .compactMapValues(\.nearestStreet)
        func add(to end: inout End) {
            guard !end.hasStreet, let street = end.position.flatMap({ streets[$0] }), !end.title.contains(street) else {
                return
            }
            end.address = [street, end.address].compactMap(\.self).joined(separator: ", ")
        }
        for index in drives.indices {
            add(to: &drives[index].from)
            add(to: &drives[index].to)
        }
        if !streets.isEmpty { credit = credit ?? "Street names © OpenStreetMap contributors" }
    }

    var unknownMetres: Double { unknown.reduce(0) { $0 + ($1.distance ?? 0) } }

    /// In time order.
    package var months: [(name: String, drives: [Drive])] {
        Dictionary(grouping: drives, by: \.start.date.yearAndMonth).sorted { $0.key < $1.key }.map { ($0, $1) }
    }

    /// By their names, and last the drives without one.
    package var purposes: [(name: String?, drives: [Drive])] {
        Dictionary(grouping: drives, by: \.purpose).sorted {
            ($0.key == nil ? 1 : 0, $0.key ?? "") < ($1.key == nil ? 1 : 0, $1.key ?? "")
        }.map { ($0, $1) }
    }
}

extension [MileageLog.Drive] {
    package var metres: Double { reduce(0) { $0 + $1.metres } }

    fileprivate var metresByPurpose: [String: Double] {
        Dictionary(compactMap { drive in drive.purpose.map { ($0, drive.metres) } }, uniquingKeysWith: +)
    }
}

extension MileageLog.End {
    fileprivate init(at entry: Entry?, or position: Position?, isHidden: Bool, in timeline: Timeline) {
        guard let stay = entry?.stay else {
            let area = position.flatMap { timeline.geography.locality(at: $0).districtAndArea }
            // What is left of a drive to a private place ends at its edge, which is no address of that drive.
            if isHidden || entry?.isHidden == true {
                self.init(title: "A private place")
            } else {
                self.init(title: area.map { "A place in \($0)" } ?? "Unknown", position: position)
            }
            return
        }
        let place = timeline.places[stay.place]
        let title = timeline.title(of: stay).onOneLine
        let stated = (stay.visit.address ?? place.address).map { address in
            address.split(whereSeparator: \.isNewline).joined(separator: ", ").onOneLine
        }
        let rest = stated.map { $0.hasPrefix(title + ", ") ? String($0.dropFirst(title.count + 2)) : $0 }
        let town = place.locality.area.flatMap { title.contains($0) ? nil : $0 }
        self.init(
            title: title, address: rest == title ? town : rest ?? town, position: place.position, place: stay.place,
            key: place.key, hasStreet: stated != nil)
    }
}

extension Timeline {
    /// The stay or the hidden time before or after a drive, past a short walk or silence.
    fileprivate func stay(beside index: Int, step: Int) -> Entry? {
        for count in 1...MileageLog.reach {
            guard let entry = entries.element(index + count * step) else { break }
            if entry.isStay || entry.isHidden { return entry }
            let isOnFoot = entry.move?.mode == .walking || entry.move?.mode == nil
            guard isOnFoot, entry.distance ?? 0 <= StayLimits.reach, entry.duration <= .minutes(30) else { break }
        }
        return nil
    }
}

extension MileageLog: JSONConvertible {
    package var json: JSONValue {
        let months = months.map {
            JSONValue(["month": $0.name, "distance": $0.drives.metres, "purposes": $0.drives.metresByPurpose])
        }
        return JSONValue([
            "drives": drives, "distance": drives.metres, "purposes": drives.metresByPurpose, "months": months,
            "unknown_mode": JSONValue(["count": unknown.count, "distance": unknownMetres.rounded()]), "credit": credit,
            "partial": drives.contains(where: \.isPartial) ? true : nil,
        ])
    }
}

extension MileageLog.Drive: JSONConvertible {
    package var json: JSONValue {
        let bases = legs.compactMap(\.basis?.name)
        return JSONValue([
            "start": start.instant, "end": end.instant, "date": start.date, "offset": start.offset.text,
            "from": from.title, "from_address": from.address, "to": to.title, "to_address": to.address,
            "from_place": from.key, "to_place": to.key, "distance": metres, "purpose": purpose,
            "basis": ["corrected", "repaired", "inferred"].first(where: bases.contains) ?? "stated",
            "estimated": isEstimated, "partial": isPartial ? true : nil, "notes": notes, "arrival": arrival,
        ])
    }
}
