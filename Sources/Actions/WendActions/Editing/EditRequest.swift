import WendCleaning
import WendModel
import WendPlaces

/// What the user wants changed, and where. Nil leaves a value as it is.
package struct EditRequest: Sendable {
    /// The entry at this time.
    package var time: TypedTime?
    /// Or all of this period, which has both its limits.
    package var span: Period?

    package var name: String?
    package var position: Position?
    /// The name or key of a known place, which stands for a position.
    package var knownPlace: String?
    package var purpose: String?
    /// Metres.
    package var distance: Double?
    package var mode: TravelMode?
    package var deletes = false
    /// Whether the point nearest to `time` is hidden.
    package var dropsPoint = false
    /// Where that point lies, which tells it from others of the same time.
    package var pointPosition: Position?
    package var start: TypedTime?
    package var end: TypedTime?
    package var splits = false
    package var note: String?
    package var confirms = false
    package var roles: Set<UserPlace.Role>?
    /// Metres.
    package var radius: Double?
    package var tripTitle: String?

    package init() {}

    /// Whether it says neither where nor what to change.
    package var isEmpty: Bool { time == nil && span == nil && options.isEmpty }

    private var placesStay: Bool { position != nil || knownPlace != nil }

    /// The changes that are asked for.
    package var options: [Key] {
        let asked: KeyValuePairs<Key, Bool> = [
            .name: name != nil, .stay: placesStay, .mode: mode != nil, .delete: deletes, .start: start != nil,
            .end: end != nil, .split: splits, .note: note != nil, .confirm: confirms, .role: roles != nil,
            .radius: radius != nil, .title: tripTitle != nil, .dropPoint: dropsPoint,
            .purpose: purpose != nil, .distance: distance != nil,
        ]
        return asked.filter(\.value).map(\.key)
    }

    func warnings(privacy: Privacy) -> [Diagnostic] {
        var warnings: [Diagnostic] = []
        if let mode, !TravelMode.known.contains(mode) {
            warnings.append(
                Diagnostic(
                    "'\(mode.name)' is kept as a mode of your own",
                    remedy: "the usual ones are \(TravelMode.known.map(\.name).listed())"))
        }
        if let position, privacy.everHides(position) {
            warnings.append(Diagnostic("that position is in a private place, where a stay shows as a gap"))
        }
        return warnings
    }

    /// Refuses what could not be done to any history.
    package func check() throws {
        let options = options
        guard (time == nil) != (span == nil) else {
            throw Diagnostic.usage("say where, with either \(key: .at) TIME or \(key: .span) START..END")
        }
        guard !options.isEmpty else {
            throw Diagnostic.usage(
                "no change is named", remedy: "add one such as \(key: .name) TEXT or \(key: .delete)")
        }
        if options.count > 1, let option = options.first(where: [Key.delete, .dropPoint].contains) {
            throw Diagnostic.usage("\(key: option) goes with no other change")
        }
        guard !placesStay || mode == nil else {
            throw Diagnostic.usage("give \(key: .stay) or \(key: .mode), not both")
        }
        for (option, text) in [(Key.name, name), (.title, tripTitle)] where text?.onOneLine.isEmpty == true {
            throw Diagnostic.usage(
                "\(key: option) is empty", remedy: "to take an earlier one back, use \(.option("revert"))")
        }
        if let distance, !(distance > 0 && Move.possibleDistances.contains(distance)) {
            throw Diagnostic.usage("no move is as long as this \(key: .distance)", remedy: "check the number")
        }
        guard span != nil else { return }
        let needingTime: [Key] = [.start, .end, .split, .role, .radius, .title, .dropPoint, .purpose, .distance]
        if let option = options.first(where: needingTime.contains) {
            throw Diagnostic.usage("\(key: option) goes with \(key: .at), not with \(key: .span)")
        }
        guard deletes || placesStay || (mode != nil && name == nil) else {
            throw Diagnostic.usage(
                "\(key: .span) needs \(key: .delete), \(key: .mode), or \(key: .stay), which \(key: .name) then names",
                remedy: "\(key: .stay) 61.1153,10.4662")
        }
    }
}
