import WendIO
import WendModel
import WendPlaces

/// Recognises a private place in text that wend wrote earlier: by a position inside its circle, by its name or
/// address, or by a link to a file that has been retired.
struct PrivateTraces {
    /// These say nothing of where a place is, and are part of many other names.
    private static let commonNames: Set = ["home", "work", "school"]

    /// Metres beyond a private circle from which a place is certainly another, whatever it is called.
    private static let elsewhere = 1000.0

    private let privacy: Privacy
    /// All that the journal may show by name.
    private var shownNames: Set<String>
    private var hiddenNames: Set<String>
    /// Each hidden name in each way that a file spells it, with the shown names of which it is a part.
    private var spellings: [String: [String]] = [:]
    /// How links spell the files that were retired, and the notes of private places.
    private var linkTargets: Set<String> = []
    private var privateTargets: Set<String> = []

    init(_ notes: NoteSet) {
        let timeline = notes.timeline
        privacy = timeline.settings.privacy
        let visits = privacy.isEmpty ? [] : notes.places.flatMap(\.stays).compactMap(\.stay?.visit)
        let names = visits.flatMap { [$0.name, $0.address] } + notes.places.map(\.title)
        let areas = timeline.places.map(\.locality).flatMap {
            $0.townNames + [$0.district, $0.region, $0.country?.name]
        }
        shownNames = Set((names + areas).compactMap { $0?.onOneLine })
        hiddenNames = Set(timeline.hidden.names.map(\.onOneLine))
        updateSpellings()
    }

    /// The input need not reach back to a place's visits, so names are also taken from the notes of places: those of
    /// private ones, and those of others with a similar name.
    mutating func learnNames(from files: [LeftoverFile]) {
        for file in files {
            guard let position = file.metadata?.place?.position else { continue }
            let names = [file.path.noteName] + (file.heading.map { [$0] } ?? [])
            if isAboutPrivatePlace(file) {
                hiddenNames.formUnion(names)
                privateTargets.formUnion(VaultLink(path: file.path, isPresent: true).spelledTargets)
            } else if !privacy.isNear(position, within: Self.elsewhere) {
                shownNames.formUnion(names)
            }
        }
        updateSpellings()
    }

    /// A name that is also shown elsewhere, such as that of a chain of shops, is no trace.
    private mutating func updateSpellings() {
        func forms(of name: String) -> [String] {
            [name, name.asMarkdown, name.asYAML, name.asNoteName].filter { !$0.isEmpty }
        }
        spellings = [:]
        for name in hiddenNames.subtracting(shownNames)
        where name.contains(where: \.isLetter) && !Self.commonNames.contains(name.lowercased()) {
            let longer = shownNames.filter { $0.mentions(name) }.flatMap(forms).sorted { $0.count > $1.count }
            for form in forms(of: name) { spellings[form] = longer }
        }
    }

    mutating func learn(retiredPath path: String) {
        linkTargets.formUnion(VaultLink(path: path, isPresent: true).spelledTargets)
    }

    /// Whether it is the note of a private place.
    func isAboutPrivatePlace(_ file: LeftoverFile) -> Bool {
        file.metadata?.place.map { hides($0.position, on: file.dates) } ?? false
    }

    /// Whether wend's part of the file names a private place, links to its note or holds a position in one.
    func areFound(in file: LeftoverFile) -> Bool {
        let text = file.ownText
        return namesPrivatePlace(text) || holdsPrivatePosition(text, on: file.dates)
            || privateTargets.contains(where: text.holds)
    }

    /// The same for any text, where a link to a retired file counts too.
    func areFound(in text: String, on dates: ClosedRange<CalendarDate>?) -> Bool {
        namesPrivatePlace(text) || holdsPrivatePosition(text, on: dates) || linkTargets.contains(where: text.holds)
    }

    func namesPrivatePlace(_ text: String) -> Bool {
        spellings.contains { name, longerNames in
            text.holds(name) && longerNames.reduce(text) { $0.replacing($1, with: " ") }.mentions(name)
        }
    }

    /// Whether a note gives any position, by which it could be judged.
    func canJudge(_ file: LeftoverFile) -> Bool { !Self.positions(in: file.ownText).isEmpty }

    func holdsPrivatePosition(_ text: String, on dates: ClosedRange<CalendarDate>?) -> Bool {
        Self.positions(in: text).contains { hides($0, on: dates) }
    }

    /// The labels of the text's `geo:` links into a private place. They are what that note calls it.
    func privateLabels(in text: String, on dates: ClosedRange<CalendarDate>?) -> [String] {
        text.matches(of: /\[([^\[\]]+)\]\(geo:([^)]+)\)/).compactMap { match in
            holdsPrivatePosition(String(match.2), on: dates) ? String(match.1) : nil
        }
    }

    private func hides(_ position: Position, on dates: ClosedRange<CalendarDate>?) -> Bool {
        dates.map { privacy.hides(position, on: $0) } ?? privacy.everHides(position)
    }

    /// The positions that are spelled with five decimals, as by `Position.text()` or in a link to a web map.
    static func positions(in text: String) -> [Position] {
        let text = WebMap.coordinateSeparators.filter(text.holds).reduce(text) { $0.replacing($1, with: ",") }
        let numberBytes = Array("0123456789.,-".utf8)
        return text.utf8.split { !numberBytes.contains($0) }.compactMap { word in
            let numbers = word.split(separator: ascii(",")).suffix(2).compactMap { digits in
                digits.dropLast(5).last == ascii(".") ? Double(String(decoding: digits, as: UTF8.self)) : nil
            }
            return numbers.count == 2 ? Position(latitude: numbers[0], longitude: numbers[1]) : nil
        }
    }
}
