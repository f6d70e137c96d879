import WendModel
import WendPlaces
import WendReading
import WendStore
import WendStory
import WendStreets
import WendSyntax
import WendTimeline

/// What one source suggests for an archive. It is stored as one correction, and until then the archive is not locked.
package struct SuggestionRun {
    package let source: SuggestionSource
    /// The places that the source may name, the most visited first.
    package private(set) var places: [NamelessPlace]
    /// How many more are left alone, since the user took their suggestions back.
    package private(set) var declinedCount = 0
    /// The trips that a model may be asked about.
    package let trips: [Trip]
    /// For the places that gain a name or a runner-up.
    package private(set) var names: [(place: NamelessPlace, choice: NameChoice)] = []
    /// For the trips about which the model differs from the rules.
    package private(set) var advice: [TripQuestioner.Advice] = []
    package private(set) var warnings: [Diagnostic] = []
    /// Nil until it is stored.
    package private(set) var correction: Correction?
    private let archive: Archive
    private let timeline: Timeline

    /// `limit` keeps to that many of the most visited places, or of the latest trips.
    package init(of source: SuggestionSource, in path: String, limit: Int?, now: Instant, pipeline: Pipeline) throws {
        let archive = try Archive(path: path)
        let options = StoryOptions(forEditingAt: now, geography: pipeline.geography)
        let story = try Story(reading: [path], options: options, pipeline: pipeline)
        try self.init(of: source, in: archive, timeline: story.timeline, limit: limit)
    }

    /// For a caller that has the archive's timeline already.
    package init(of source: SuggestionSource, in archive: Archive, timeline: Timeline, limit: Int? = nil) throws {
        self.source = source
        self.archive = archive
        self.timeline = timeline
        if source == .model {
            try timeline.travels.requireHome(remedy: "give it that role: wend edit --at TIME --role home")
        }
        places = source == .model ? [] : Array(timeline.namelessPlaces(for: source).prefix(limit ?? .max))
        trips = source == .model ? Array(TripQuestioner.trips(in: timeline.travels).suffix(limit ?? .max)) : []
    }

    package var isEmpty: Bool { names.isEmpty && advice.isEmpty }
    package var namedCount: Int { names.count { $0.choice.name != nil } }
    package var credit: String? { source.isOpenStreetMap && !isEmpty ? SuggestionSource.openStreetMapCredit : nil }

    /// Whether the position lies in a private place on any date.
    package func isPrivate(_ position: Position) -> Bool { timeline.settings.privacy.everHides(position) }

    /// Leaves out the places at which the person was at any of those moments.
    mutating func declinePlaces(visitedAt moments: [Instant]) {
        let moments = moments.sorted()
        let open = places.filter { place in
            !place.stays.contains { stay in
                // The end counts too, for a stay that has no length.
                moments.element(moments.partitionPoint { $0 >= stay.lowerBound }).map { $0 <= stay.upperBound } ?? false
            }
        }
        declinedCount += places.count - open.count
        places = open
    }

    /// `findings` are for `places`. What an earlier run has stored already is left out.
    package mutating func take(_ findings: NameFindings) {
        var findings = findings
        findings.tellApart(places, among: timeline.places)
        warnings += findings.warnings
        names = zip(places, findings.choices).filter { place, choice in
            !Set(choice.all).isSubset(of: place.place.suggestedNames + [place.place.name].compactMap(\.self))
                || (choice.name != nil && choice.name != place.place.name)
        }
    }

    /// Takes names from the tiles that have been fetched.
    package mutating func takeNames(from streets: StreetsFile) throws {
        let names = StreetNames(in: streets, privacy: timeline.settings.privacy)
        take(NameFindings(for: places, among: try names.candidates(around: places.map(\.position))))
    }

    /// Takes the names of the markers and visits in any inputs. Gives the report of reading them.
    package mutating func takeNames(from inputs: [String], pipeline: Pipeline) throws -> Report {
        var options = StoryOptions(geography: pipeline.geography)
        options.selection.kinds = [.visit, .shape]
        options.reading.duplicates = nil
        let loaded = try Retelling(
            reading: inputs, options: options, audience: Audience(.everything), pipeline: pipeline)
        let markers = OwnMarkers(loaded.history, privacy: timeline.settings.privacy)
        guard markers.count > 0 else {
            throw Diagnostic(
                "there is no named marker or visit in \(inputs.listed(with: "or"))",
                remedy: "give a Takeout with Saved Places, Labeled places or Reviews, or a file of waypoints")
        }
        take(markers.findings(for: places))
        return loaded.report
    }

    package mutating func ask(_ model: any LanguageModel, onTrip: () -> Void) throws {
        var questioner = TripQuestioner(model, homes: timeline.travels.homes)
        for trip in trips {
            let answer = try questioner.advice(on: trip)
            if !answer.suggestions.isEmpty { advice.append(answer) }
            onTrip()
        }
        warnings += questioner.warnings
    }

    /// Such as `12 names`.
    package var wording: String {
        let counts = [
            (namedCount, "name"), (advice.count { $0.title != nil }, "title"),
            (advice.reduce(0) { $0 + $1.stops.count }, "role"),
        ]
        let unnamed = names.count - namedCount
        let offers = unnamed > 0 ? ["runners-up for \(unnamed.counted("place"))"] : []
        return (counts.filter { $0.0 > 0 }.map { $0.counted($1) } + offers).listed()
    }

    /// An edit that was made meanwhile is no obstacle, since it beats any suggestion.
    package mutating func store(at time: Instant) throws {
        guard !isEmpty else { return }
        let suggestions = names.map { Suggestion.name($0.place.position, $0.choice) } + advice.flatMap(\.suggestions)
        var draft = Correction(time: time, summary: "Suggested \(wording)", changes: suggestions.map(Change.suggest))
        draft.author = source.rawValue
        correction = try archive.add([draft], after: archive.corrections())[0]
    }
}

extension SuggestionRun: JSONConvertible {
    package var json: JSONValue {
        let names = names.map { place, choice in
            JSONValue([
                "place": place.place.key, "title": place.place.title, "visits": place.stayCount, "name": choice.name,
                "others": choice.others,
            ])
        }
        let trips = advice.map { advice in
            let stops = advice.stops.map {
                JSONValue([
                    "town": $0.name, "start": $0.start.instant, "role": $0.isDestination ? "destination" : "transit",
                ])
            }
            return JSONValue([
                "start": advice.trip.start.instant, "was": advice.trip.title, "title": advice.title, "stops": stops,
            ])
        }
        return JSONValue([
            "id": correction?.id, "by": source.rawValue, "names": names, "trips": trips, "credit": credit,
            "warnings": warnings.map(\.problem),
        ])
    }
}
