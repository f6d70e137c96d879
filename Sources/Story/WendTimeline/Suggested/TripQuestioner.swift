import WendIO
import WendModel

/// Asks a model about trips. It learns the names of stops and their lengths, but no position and no date.
package struct TripQuestioner {
    package struct Advice {
        /// As the rules have it.
        package let trip: Trip
        package fileprivate(set) var title: String?
        /// The stops whose role it turns round, with their new roles.
        package fileprivate(set) var stops: [Stop] = []

        package var suggestions: [Suggestion] {
            stops.map { .role(at: ($0.start.instant..<$0.end.instant).middle, isDestination: $0.isDestination) }
                + (title.map { [.title(at: (trip.start.instant..<trip.end.instant).middle, $0)] } ?? [])
        }
    }

    /// After this many unusable titles, the trip keeps the rule's. Each try is a slow request.
    private static let titleTries = 2
    /// How many stops before and after the one in question the model is told of.
    private static let stopsOnEachSide = 2

    private let model: any LanguageModel
    private let homes: [Home]
    private var unusableCount = 0
    private var droppedTitleCount = 0

    package init(_ model: any LanguageModel, homes: [Home]) {
        self.model = model
        self.homes = homes
    }

    /// Those that have ended, and still have the rule's title.
    package static func trips(in travels: Travels) -> [Trip] {
        travels.trips.filter { !$0.isUnderWay && !$0.hasGivenTitle }
    }

    package var warnings: [Diagnostic] {
        let unusable = Diagnostic(
            "skipped \(unusableCount.counted("reply", plural: "replies")) that did not hold the answer asked for",
            remedy: "check that the server keeps to a JSON schema")
        let dropped = Diagnostic(
            "dropped \(droppedTitleCount.counted("title")) that did not keep to the main places of the trip")
        return (unusableCount > 0 ? [unusable] : []) + (droppedTitleCount > 0 ? [dropped] : [])
    }

    package mutating func advice(on original: Trip) throws -> Advice {
        var advice = Advice(trip: original)
        var trip = original
        for index in trip.stops.indices where trip.mayChangeRole(ofStop: index) {
            guard let role = try ask(Self.roleQuestion(stop: index, of: trip)).flatMap(UserPlace.Role.init),
                (role == .destination) != trip.stops[index].isDestination
            else { continue }
            var stop = trip.stops[index]
            stop.isDestination = role == .destination
            advice.stops.append(stop)
            trip.take(advice.suggestions, from: homes)
        }
        advice.title = try title(of: trip).flatMap { $0 == trip.title ? nil : $0 }
        return advice
    }

    private mutating func title(of trip: Trip) throws -> String? {
        var question = Self.titleQuestion(trip)
        for _ in 0..<Self.titleTries {
            // Notes say "the trip to" before a title.
            let title = try ask(question)?.onOneLine.replacing(/^(?i:(a |the )?(trip|travel|journey) to )/, with: "")
            if let title, trip.admits(title: title) { return title }
            if title != nil { droppedTitleCount += 1 }
            question.isSecondTry = true
        }
        return nil
    }

    private mutating func ask(_ question: ModelQuestion) throws -> String? {
        if let answer = try model.answer(question), question.choices?.contains(answer) ?? true { return answer }
        unusableCount += 1
        return nil
    }

    /// The time comes first, since a small model repeats a line that begins with the name, time and all.
    private static func line(for stop: Stop) -> String {
        let areas = stop.ownPlaces.dropFirst().joined(separator: ", ")
        return "\(stop.duration.wording) in \(stop.name)" + (areas.isEmpty ? "" : " (\(areas))")
    }

    private static func titleQuestion(_ trip: Trip) -> ModelQuestion {
        ModelQuestion(
            instructions: """
                You title trips for a travel journal. A title is one to three of the given place names, joined by commas \
                or "and", with no other word and no time. Name the places with the most time. Answer in JSON.
                """,
            prompt: (["The trip:"] + trip.stops.filter(\.isDestination).map(line) + ["Give its title."])
                .joined(separator: "\n"),
            key: .title, longestAnswer: Trip.longestSuggestedTitle)
    }

    private static func roleQuestion(stop index: Int, of trip: Trip) -> ModelQuestion {
        let around = (index - stopsOnEachSide...index + stopsOnEachSide).compactMap(trip.stops.element)
        let stop = trip.stops[index]
        let night = stop.start.nights(until: stop.end).isEmpty ? "by day" : "overnight"
        return ModelQuestion(
            instructions: """
                You sort the stops of a trip. A destination is a place that the traveller came to see. Transit is a break \
                or a night on the way to somewhere else. Answer in JSON.
                """,
            prompt: "The stops, in order:\n" + around.map(line).joined(separator: "\n")
                + "\nWas the stop in \(stop.name), \(stop.duration.wording) \(night), a destination or transit?",
            key: .role, choices: [UserPlace.Role.destination, .transit].map(\.rawValue))
    }
}

/// One question whose answer is a JSON object with one text in it.
package struct ModelQuestion {
    /// The JSON key of the answer's text.
    package enum Key: String {
        case title, role
    }

    package let instructions: String
    package let prompt: String
    package let key: Key
    /// Characters.
    package var longestAnswer: Int?
    /// The only answers, if there are few.
    package var choices: [String]?
    /// A second try needs some randomness, or it would repeat the first.
    package var isSecondTry = false
}

package protocol LanguageModel {
    /// Nil for a reply that is not as asked.
    func answer(_ question: ModelQuestion) throws -> String?
}
