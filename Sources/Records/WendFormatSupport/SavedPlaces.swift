import WendFormatCore
import WendIO
import WendSyntax

/// Favourites, bookmarks and geocaches. Their time is when they were saved or hidden, and not when someone was there.
package enum SavedPlaces {
    package static let notVisits =
        "favourites and geocaches were read as shapes, since their times are not those of a visit"

    /// What to say if a list gives no record.
    package static var lackOfPositions: RecordBatch.Note {
        .hint(
            problem: "this list of Google Maps names its places, and holds no positions",
            remedy: "look the places up, and put them in a table with the headers name,lat,lon")
    }

    /// Whether a waypoint's `type` or `sym` is that of a geocache, or of a car park or stage that belongs to one.
    package static func marksGeocache(_ word: ByteView) -> Bool {
        word.hasPrefix("Geocache") || word.hasPrefix("Waypoint|")
    }

    package static func isMapsLink(_ text: String) -> Bool {
        text.hasPrefix("http")
            && (text.contains("//maps.google.") || text.contains("google.") && text.contains("/maps"))
    }

    /// The position of the pin in a link to Google Maps. What follows an `@` is only the middle of the view.
    package static func position(inLink link: String) -> Position? {
        let link = link.replacing("%2C", with: ",").replacing("%2c", with: ",").replacing(",+", with: ",")
        let forms = [("?q=", ","), ("&q=", ","), ("query=", ","), ("/search/", ","), ("/place/", ","), ("!3d", "!4d")]
        return forms.lazy.compactMap { lead, separator in
            link.firstRange(of: lead).flatMap { position(startOf: link[$0.upperBound...], separator: separator) }
        }.first
    }

    private static func position(startOf text: Substring, separator: String) -> Position? {
        func number(startOf text: Substring) -> Substring { text.prefix { $0.isNumber || $0 == "-" || $0 == "." } }
        let north = number(startOf: text)
        guard text[north.endIndex...].hasPrefix(separator) else { return nil }
        let east = number(startOf: text[north.endIndex...].dropFirst(separator.count))
        // An address may begin with two numbers too.
        guard text[east.endIndex...].first.map("&/?!#".contains) ?? true, let latitude = Double(north),
            let longitude = Double(east)
        else { return nil }
        return Position(latitude: latitude, longitude: longitude).flatMap { $0.isZero ? nil : $0 }
    }
}
