import WendModel

/// A row of the table `changes`. docs/reference/stored-files.md says which columns each action uses.
struct ChangeRow {
    private enum Action: String {
        case replace, delete, adjust
        case deleteOpen = "delete_open"
        case deleteSpan = "delete_span"
        case dropPoint = "drop_point"
        case adjustDistance = "adjust_distance"
        case joinPlace = "join_place"
        case setPurpose = "set_purpose"
        case namePlace = "name_place"
        case nameStay = "name_stay"
        case addPlace = "add_place"
        case titleTrip = "title_trip"
        case keepNumber = "keep_number"
        case suggestName = "suggest_name"
        case suggestTitle = "suggest_title"
        case suggestRole = "suggest_role"
    }

    /// In the order in which they are read and bound.
    static let columns = """
        action, time, end_time, is_stay, from_lat_e7, from_lon_e7, lat_e7, lon_e7, mode, distance, shaped_by, \
        new_lat_e7, new_lon_e7, new_mode, new_time, new_end_time, split_time, is_confirmed, \
        text, place_id, old_name, roles, from_date, until_date
        """

    private var action: Action?
    private var time: Instant?
    private var end: Instant?
    private var isStay = false
    private var from: Position?
    private var position: Position?
    private var mode: TravelMode?
    /// Of a move, or the radius of a place.
    private var distance: Double?
    private var shapedBy: [Int] = []
    private var adjustment = Adjustment()
    private var text: String?
    private var placeID: String?
    private var oldName: String?
    private var roles: [String] = []
    private var dates: (from: String?, until: String?)

    init(_ change: Change) {
        switch change {
        case .replace(let outline): take(outline, for: .replace)
        case .delete(let span, let deletion):
            action = deletion == .span ? .deleteSpan : .delete
            time = span.lowerBound
            end = span.upperBound
            guard case .stay(let spot, let isOpen) = deletion else { break }
            action = isOpen ? .deleteOpen : .delete
            isStay = true
            position = spot
        case .dropPoint(let instant, let spot):
            action = .dropPoint
            time = instant
            position = spot
        case .adjust(let outline, let adjustment):
            take(outline, for: adjustment.setsDistance ? .adjustDistance : .adjust)
            self.adjustment = adjustment
            text = adjustment.note
        case .namePlace(let anchor, let name): take(anchor, name: name, for: .namePlace)
        case .nameStay(let anchor, let name): take(anchor, name: name, for: .nameStay)
        case .joinPlace(let anchor): take(anchor, name: nil, for: .joinPlace)
        case .setPurpose(let outline, let purpose):
            take(outline, for: .setPurpose)
            text = purpose
        case .addPlace(let place):
            action = .addPlace
            text = place.name
            position = place.position
            distance = place.radius
            roles = place.roles.map(\.rawValue).sorted()
            dates = (place.from?.description, place.until?.description)
        case .titleTrip(let instant, let title):
            action = .titleTrip
            time = instant
            text = title
        case .suggest(let suggestion): take(suggestion)
        case .keepNumber(let instant, let number):
            action = .keepNumber
            time = instant
            text = String(number)
        }
    }

    /// The rows of a change by their rank: its own, and one for each runner-up of a suggested name.
    static func ranked(_ change: Change) -> [ChangeRow] {
        guard case .suggest(.name(let position, let choice)) = change else { return [ChangeRow(change)] }
        return ([choice.name] + choice.others).map { ChangeRow(.suggest(.name(position, NameChoice(name: $0)))) }
    }

    /// Adds it to the changes that were read so far. False if it is damaged.
    func append(to changes: inout [Change], rank: Int) -> Bool {
        guard let change else { return false }
        guard rank > 0 else {
            changes.append(change)
            return true
        }
        guard case .suggest(.name(let position, var choice)) = changes.last, let text else { return false }
        choice.others.append(text)
        changes[changes.count - 1] = .suggest(.name(position, choice))
        return true
    }

    private mutating func take(_ suggestion: Suggestion) {
        switch suggestion {
        case .name(let spot, let choice):
            action = .suggestName
            position = spot
            text = choice.name
        case .title(let instant, let title):
            action = .suggestTitle
            time = instant
            text = title
        case .role(let instant, let isDestination):
            action = .suggestRole
            time = instant
            roles = [(isDestination ? UserPlace.Role.destination : .transit).rawValue]
        }
    }

    private mutating func take(_ outline: EntryOutline, for action: Action) {
        self.action = action
        time = outline.span.lowerBound
        end = outline.span.upperBound
        isStay = outline.isStay
        from = outline.from
        position = outline.to
        mode = outline.mode
        distance = outline.distance
        shapedBy = outline.shapedBy
    }

    private mutating func take(_ anchor: StayAnchor, name: String?, for action: Action) {
        self.action = action
        time = anchor.time
        position = anchor.position
        placeID = anchor.placeID
        oldName = anchor.name
        text = name
    }

    /// Nil if a value that its action needs is missing or impossible.
    private var change: Change? {
        let times = [time, end, adjustment.start, adjustment.end, adjustment.splitTime].compactMap(\.self)
        guard times.allSatisfy(\.isSupported), Move.possibleDistances.contains(distance ?? 0) else { return nil }
        switch action {
        case .replace: return outline.map(Change.replace)
        case .delete, .deleteOpen:
            return span.map { .delete($0, isStay ? .stay(at: position, isOpen: action == .deleteOpen) : .move) }
        case .deleteSpan: return span.map { .delete($0, .span) }
        case .dropPoint:
            guard let time, let position else { return nil }
            return .dropPoint(at: time, position)
        case .setPurpose: return outline.map { .setPurpose($0, text ?? "") }
        case .adjust, .adjustDistance:
            var adjustment = adjustment
            adjustment.setsDistance = action == .adjustDistance
            adjustment.note = text
            return outline.map { .adjust($0, adjustment) }
        case .joinPlace: return anchor.map(Change.joinPlace)
        case .namePlace, .nameStay:
            guard let anchor, let text else { return nil }
            return action == .namePlace ? .namePlace(anchor, name: text) : .nameStay(anchor, name: text)
        case .addPlace: return place.map(Change.addPlace)
        case .titleTrip, .suggestTitle:
            guard let time, let text else { return nil }
            return action == .titleTrip ? .titleTrip(at: time, title: text) : .suggest(.title(at: time, text))
        case .suggestName: return position.map { .suggest(.name($0, NameChoice(name: text))) }
        case .suggestRole:
            guard let time, let role = roles.first.flatMap(UserPlace.Role.init) else { return nil }
            return .suggest(.role(at: time, isDestination: role == .destination))
        case .keepNumber:
            guard let time, let number = text.flatMap({ Int32($0) }), number > 0 else { return nil }
            return .keepNumber(at: time, Int(number))
        case nil: return nil
        }
    }

    private var anchor: StayAnchor? {
        guard let time, let position else { return nil }
        return StayAnchor(time: time, position: position, placeID: placeID, name: oldName)
    }

    private var span: Range<Instant>? {
        guard let time, let end, time <= end else { return nil }
        return time..<end
    }

    private var outline: EntryOutline? {
        guard let span, position != nil || !isStay else { return nil }
        var outline = EntryOutline(isStay: isStay, span: span, from: from, to: position)
        outline.mode = mode
        outline.distance = distance
        outline.shapedBy = shapedBy
        return outline
    }

    private var place: UserPlace? {
        let known = roles.compactMap(UserPlace.Role.init)
        let from = dates.from.flatMap(CalendarDate.init(written:))
        let until = dates.until.flatMap(CalendarDate.init(written:))
        guard let position, let distance, known.count == roles.count, (from == nil) == (dates.from == nil),
            (until == nil) == (dates.until == nil)
        else { return nil }
        return UserPlace(
            name: text ?? "", position: position, radius: distance, roles: Set(known), from: from, until: until)
    }
}

extension ChangeRow {
    init(_ row: Statement) {
        func list() -> [String] { (row.read() as String?)?.split(separator: ",").map(String.init) ?? [] }
        action = (row.read() as String?).flatMap(Action.init)
        time = row.read()
        end = row.read()
        isStay = row.read()
        from = row.read()
        position = row.read()
        mode = (row.read() as String?).flatMap(TravelMode.init)
        distance = row.read()
        shapedBy = list().compactMap { Int($0) }
        adjustment.position = row.read()
        adjustment.mode = (row.read() as String?).flatMap(TravelMode.init)
        adjustment.start = row.read()
        adjustment.end = row.read()
        adjustment.splitTime = row.read()
        adjustment.confirms = row.read()
        text = row.read()
        placeID = row.read()
        oldName = row.read()
        roles = list()
        dates = (row.read(), row.read())
    }

    func bind(to row: Statement) {
        func bind(list: [String]) { row.bind(list.isEmpty ? nil : list.joined(separator: ",")) }
        row.bind(action?.rawValue)
        row.bind(time)
        row.bind(end)
        row.bind(isStay)
        row.bind(from)
        row.bind(position)
        row.bind(mode?.name)
        row.bind(distance)
        bind(list: shapedBy.map(String.init))
        row.bind(adjustment.position)
        row.bind(adjustment.mode?.name)
        row.bind(adjustment.start)
        row.bind(adjustment.end)
        row.bind(adjustment.splitTime)
        row.bind(adjustment.confirms)
        row.bind(text)
        row.bind(placeID)
        row.bind(oldName)
        bind(list: roles)
        row.bind(dates.from)
        row.bind(dates.until)
    }
}
