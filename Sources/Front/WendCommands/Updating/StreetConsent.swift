import WendIO
import WendModel

/// The user's word that `wend update` may fetch an archive's streets from certain hosts. It is kept as a saved output.
struct StreetConsent {
    /// Ends the question before a fetch.
    static let notice = "`wend update` will then fetch new squares from there too, until you have it forget that."

    let archive: String
    let store: SavedOutputs

    func current() throws -> SavedOutput? { try store.outputs(of: archive).first { $0.command == .streets } }

    /// It keeps the places files of the consent before it, since they may hold private places.
    func give(for hosts: [String], options: [GivenOption]) throws {
        let earlier = try current()
        var consent = try SavedOutput(.streets, archive: archive, options: options)
        consent.hosts = hosts
        consent.addPlacesFiles(earlier?.placesFiles ?? [])
        try store.save(consent)
    }

    func withdraw() throws {
        if let consent = try current() { try store.forget(consent) }
    }

}
