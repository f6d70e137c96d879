/// Spellings that Whereday's JSON, GeoJSON and GPX share.
package enum WheredayValues {
    /// Whether a `confirmationStatus` says that the person has checked the visit.
    package static func isConfirmed(status: String?) -> Bool { status == "confirmed" || status == "corrected" }
}
