import WendGeometry
import WendModel

/// A place with its visits, while the book is being made.
struct PlaceDraft {
    /// The stays of this long after the first fix a place's position.
    private static let settlingTime = TimeSpan.days(14)
    /// Metres beyond which a stay does not shift the position: a business keeps its id when it moves.
    private static let farthestStay = 1000.0

    /// Where somebody lives, the stays add up to this time, and are as long as a night on average.
    private static let leastTimeLived = TimeSpan.days(4)
    private static let shortestNight = TimeSpan.hours(6)

    var place: Place
    /// Indices into the book's visits, in order. There is at least one.
    private(set) var members: [Int]
    /// The time of all its stays together.
    private(set) var time: TimeSpan
    private(set) var dates: ClosedRange<CalendarDate>
    /// Whether its position comes from fixes, and not from a source's pin.
    private let isFromFixes: Bool

    init(members: [Int], among all: [Visit], geography: any Geography) {
        let visits = members.map { all[$0] }
        let early = visits.prefix { $0.start - visits[0].start < Self.settlingTime }
        isFromFixes = early.allSatisfy(\.isInferred)
        let position = Self.middle(of: isFromFixes ? early : early.filter { !$0.isInferred }[...])
        place = Place(
            position: position, centre: Self.middle(of: visits[...]), locality: geography.locality(at: position))
        place.givenName = visits.last { $0.name != nil }?.name.map { PlaceName(text: $0, origin: .source) }
        place.address = visits.last { $0.address != nil }?.address
        place.label = visits.last { $0.label != nil }?.label
        place.isHome = place.label?.lowercased() == "home"
        self.members = members
        time = visits.reduce(.zero) { $0 + ($1.duration ?? .zero) }
        dates = visits[0].dates.lowerBound...max(visits[0].dates.lowerBound, visits[visits.count - 1].dates.upperBound)
    }

    private static func middle(of visits: ArraySlice<Visit>) -> Position {
        var centre = Centre(near: visits[visits.startIndex].position)
        for visit in visits where centre.distance(to: visit.position) < farthestStay {
            centre.add(visit.position, weight: 1)
        }
        return centre.position
    }

    /// Whether it is the home as another source sees it. A source's pin can lie a street away from a tracker's fixes, and
    /// the nights then move there with the change of sources.
    func isSameBed(as home: PlaceDraft) -> Bool {
        isFromFixes != home.isFromFixes && place.givenName == nil && (place.label == nil || place.isHome)
            && time >= Self.leastTimeLived && time.seconds >= Double(members.count) * Self.shortestNight.seconds
    }

    /// It keeps its position, and its name unless the person chose the other's.
    mutating func absorb(_ other: PlaceDraft) {
        members = (members + other.members).sorted()
        time += other.time
        dates = min(dates.lowerBound, other.dates.lowerBound)...max(dates.upperBound, other.dates.upperBound)
        if other.place.givenName?.isChosen == true, place.givenName?.origin != .user {
            place.givenName = other.place.givenName
        }
        place.givenName = place.givenName ?? other.place.givenName
        place.address = place.address ?? other.place.address
        place.label = place.label ?? other.place.label
        place.isHome = place.isHome || other.place.isHome
    }
}

extension [PlaceDraft] {
    /// `host` gives the index of the draft that takes one in, which must itself stay.
    mutating func merge(into host: (Int) -> Int?) {
        let hosts = indices.map { index in host(index).flatMap { $0 == index ? nil : $0 } }
        for (guest, host) in hosts.enumerated() { if let host { self[host].absorb(self[guest]) } }
        self = indices.filter { hosts[$0] == nil }.map { self[$0] }
    }

    /// Makes one place of neighbours that bear one name, if the person chose it for either, or both are home or work at one
    /// time.
    mutating func joinNamesakes() {
        var hosts: [Int: Int] = [:]
        let byName = Dictionary(grouping: indices) { self[$0].place.ownName?.lowercased() }
        for (name, namesakes) in byName where name != nil && namesakes.count > 1 {
            guard namesakes.contains(where: { self[$0].isHomeOrWork || self[$0].place.givenName?.isChosen == true })
            else { continue }
            // The main one keeps its position, so a home does not move to the garage that joins it.
            let ranked = namesakes.sorted {
                (self[$0].place.isHome ? 1 : 0, self[$0].time) > (self[$1].place.isHome ? 1 : 0, self[$1].time)
            }
            var kept: [Int] = []
            for guest in ranked {
                hosts[guest] = kept.first { self[$0].isOnePlace(withNamesake: self[guest]) }
                if hosts[guest] == nil { kept.append(guest) }
            }
        }
        merge { hosts[$0] }
    }
}

extension PlaceDraft {
    fileprivate var isHomeOrWork: Bool { place.isHome || place.label?.lowercased() == "work" }

    fileprivate func isOnePlace(withNamesake other: PlaceDraft) -> Bool {
        let isChosen = place.givenName?.isChosen == true || other.place.givenName?.isChosen == true
        return place.position.isWithin(PlaceGrouping.namesakeRadius, of: other.place.position)
            && (isChosen || (isHomeOrWork && other.isHomeOrWork && dates.overlaps(other.dates)))
    }
}
