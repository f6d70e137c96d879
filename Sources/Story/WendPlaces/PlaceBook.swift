import WendGeometry
import WendIO
import WendModel

// Places: which visits are at one `Place`, and what it is called. The `PlaceBook` decides both. `Privacy` and its `Veil`
// decide what may be shown, `PlacesFile` reads the user's own circles, and `Suggesting/` chooses names from maps.

/// Decides once which visits are one place, and what it is called. A place keeps its key, its position and its
/// placeholder's number when later visits arrive, and when other places are named.
package struct PlaceBook: Sendable {
    /// Where the nights were spent for a time.
    package struct Home {
        let centre: Position
        let isPrivate: Bool
        let dates: ClosedRange<CalendarDate>

        package init(centre: Position, isPrivate: Bool, dates: ClosedRange<CalendarDate>) {
            self.centre = centre
            self.isPrivate = isPrivate
            self.dates = dates
        }
    }

    /// What the book says of one visit.
    package struct Listing: Sendable {
        /// An index into `places`.
        package var place = 0
        /// Visits with equal numbers are one place by their sources alone. A place may consist of several such parts.
        package var part = 0
        /// A visit keeps the name that its source gave it, unless the user named the place.
        package var name: PlaceName?

        package init() {}
    }

    /// Metres from a home within which the place with the most time is that home.
    private static let homeRadius = 300.0
    /// Metres from that place within which nameless ones are part of it. Phones put a night at the door, the car park
    /// or the next house.
    private static let homeGrounds = 100.0

    /// In the order of their first visits.
    package private(set) var places: [Place] = []
    /// One for each visit.
    package private(set) var listings: [Listing]

    private let rows: RowIndex
    private let veil: Veil
    private var grouping = PlaceGrouping()
    /// For each group, the index of its first visit.
    private var firstOfGroup: [Int] = []

    /// `visits` are in time order, and have been through the veil.
    package init(
        of visits: [Visit], homes: [Home], rows: [UserPlace], corrections: [Correction], veil: Veil,
        geography: any Geography
    ) throws {
        self.rows = RowIndex(rows)
        self.veil = veil
        listings = visits.map { _ in Listing() }
        var drafts = try OrderedWork.map(group(visits, corrections: corrections)) {
            PlaceDraft(members: $0, among: visits, geography: geography)
        }
        drafts.assignPlaceholderNumbers(visits: visits, corrections: corrections)
        if !rows.isEmpty {
            drafts = drafts.flatMap { named(byRows: $0, visits: visits, geography: geography) }
            drafts.joinNamesakes()
        }
        for (part, draft) in drafts.enumerated() { for member in draft.members { listings[member].part = part } }
        UserNames(changes: corrections.changes, visits: visits, parts: listings.map(\.part), veil: veil)
            .apply(to: &drafts)
        settle(homes, among: &drafts)
        SuggestedNames(corrections, veil: veil).apply(to: &drafts)
        drafts.joinNamesakes()
        Self.tellHomesApart(homes, among: &drafts, visits: visits)
        finish(drafts.sorted { $0.members[0] < $1.members[0] }, visits: visits)
    }

    /// The place of a visit that is not among the book's, such as a stated one that the timeline does not believe.
    package func listing(ofOther visit: Visit) -> Listing {
        let known = grouping.group(of: visit).map { listings[firstOfGroup[$0]] }
        var listing = known ?? Listing()
        let placeName = known.flatMap { places[$0.place].givenName }
        let rowName = row(naming: visit).map { PlaceName(text: $0.name, origin: .placesFile) }
        listing.name = Self.name(of: visit, at: placeName?.origin == .user ? placeName : rowName ?? placeName)
        return listing
    }

    private static func name(of visit: Visit, at placeName: PlaceName?) -> PlaceName? {
        guard placeName?.origin != .user, let own = visit.name else { return placeName }
        return PlaceName(text: own, origin: .source)
    }

    // MARK: The steps, in their order

    /// The indices of each group's visits.
    private mutating func group(_ visits: [Visit], corrections: [Correction]) -> [[Int]] {
        var singleStays: [Position: Set<String>] = [:]
        for case .nameStay(let anchor, let name) in corrections.changes {
            singleStays[anchor.position, default: []].insert(name)
        }
        var groups: [[Int]] = []
        for (index, visit) in visits.enumerated() {
            let standsAlone = visit.name.map { singleStays[visit.position]?.contains($0) == true } ?? false
            let number = grouping.add(visit, standsAlone: standsAlone)
            if number == groups.count { groups.append([]) }
            groups[number].append(index)
        }
        firstOfGroup = groups.map { $0[0] }
        return groups
    }

    private func row(naming visit: Visit) -> UserPlace? {
        guard visit.name == nil, let row = rows.namingRow(at: visit.position, on: visit.localStart.date) else {
            return nil
        }
        return veil.hides(row.name, at: visit.position) ? nil : row
    }

    /// A group falls into one part for each row that names some of its visits. The visits that scatter just beyond a
    /// circle go with it, unless its row holds only for some dates.
    private func named(byRows draft: PlaceDraft, visits: [Visit], geography: any Geography) -> [PlaceDraft] {
        let found = draft.members.map { row(naming: visits[$0]) }
        let undated =
            draft.place.name == nil ? found.last { $0 != nil && $0?.from == nil && $0?.until == nil } ?? nil : nil
        let names = found.map { ($0 ?? undated)?.name }
        return names.distinct.map { name in
            let members = zip(draft.members, names).filter { $1 == name }.map(\.0)
            var part =
                members == draft.members ? draft : PlaceDraft(members: members, among: visits, geography: geography)
            if let name { part.place.givenName = PlaceName(text: name, origin: .placesFile) }
            part.place.placeholderNumber = members.count >= Place.regularStays ? draft.place.placeholderNumber : nil
            return part
        }
    }

    /// A private home has a place only on the dates on which its row does not hold, since a neighbour outside the circle
    /// would give it away.
    private func settle(_ homes: [Home], among drafts: inout [PlaceDraft]) {
        let mainPlaces = homes.compactMap { home in
            drafts.indices.filter {
                drafts[$0].place.centre.isWithin(Self.homeRadius, of: home.centre)
                    && (!home.isPrivate || veil.privacy.everHides(drafts[$0].place.centre))
            }.max { drafts[$0].time < drafts[$1].time }
        }
        let hosts = drafts.map { draft in
            mainPlaces.first { main in
                let centre = drafts[main].place.centre
                return (draft.place.ownName == nil && centre.isWithin(Self.homeGrounds, of: draft.place.centre))
                    || (centre.isWithin(Self.homeRadius, of: draft.place.centre) && draft.isSameBed(as: drafts[main]))
            }
        }
        for index in mainPlaces {
            drafts[index].place.isHome = true
            if drafts[index].place.ownName == nil { drafts[index].place.label = "home" }
        }
        drafts.merge { index in hosts[index].map { hosts[$0] ?? $0 } }
    }

    /// Where a source or the user calls another place Home at the same time, the learned home is told by its district.
    private static func tellHomesApart(_ homes: [Home], among drafts: inout [PlaceDraft], visits: [Visit]) {
        let calledHome = drafts.indices.filter { drafts[$0].place.ownName?.lowercased() == "home" }
        let learned = calledHome.filter { index in
            drafts[index].place.name == nil && drafts[index].members.allSatisfy { visits[$0].label == nil }
        }
        for index in learned {
            let lived = homes.filter { $0.centre.isWithin(homeRadius, of: drafts[index].place.centre) }
            drafts[index].place.isSecondHome = calledHome.contains { other in
                !learned.contains(other) && lived.contains { $0.dates.overlaps(drafts[other].dates) }
            }
        }
    }

    /// A key comes from the time of the first visit, so that it gives no position away and later visits do not change it.
    private mutating func finish(_ drafts: [PlaceDraft], visits: [Visit]) {
        var repeats: [String: Int] = [:]
        for draft in drafts {
            var place = draft.place
            let key = String(visits[draft.members[0]].start.seconds, radix: 36)
            repeats[key, default: 0] += 1
            place.key = repeats[key] == 1 ? key : "\(key).\(repeats[key, default: 0])"
            place.title = place.knownName ?? place.madeUpTitle
            for member in draft.members {
                listings[member].place = places.count
                listings[member].name = Self.name(of: visits[member], at: place.givenName)
            }
            places.append(place)
        }
    }
}
