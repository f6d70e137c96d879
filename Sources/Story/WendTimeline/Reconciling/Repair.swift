import WendModel

/// How a stated record was changed to fit the evidence. None holds a name or a position, so that no private place can
/// show in one.
package enum Repair: Hashable, Sendable {
    case merged
    case overlap
    case pointsElsewhere
    case stayedOn
    case timeGivenToJourney
    case wentNowhere(TimeSpan)
    case unreachableEnd
    case longerByPoints(stated: Double, measured: Double)
    case impossibleDistance(stated: Double)
    case shorterThanStraightLine(stated: Double)
    case hidesStays(TimeSpan)
    case tooFastForMode(TravelMode)
    case noAirport
    case tooLittleTime(TimeSpan)
    case crawl(TimeSpan)
    case gaveWayToCorrection

    /// A sentence.
    package func wording(in units: Units) -> String {
        switch self {
        case .merged: "The sources tell of this stay in several parts."
        case .gaveWayToCorrection: "A correction beside it changes its time."
        case .overlap: "Another record covers part of the stated time."
        case .pointsElsewhere: "The points lie elsewhere for part of the stated time."
        case .stayedOn: "The points show the stay to be longer than stated."
        case .timeGivenToJourney: "The source leaves no time for the journey beside it."
        case .wentNowhere(let time): "The source has a move of \(time.wording) that goes nowhere."
        case .unreachableEnd: "The source puts one end where it cannot have been."
        case .longerByPoints(let stated, let measured):
            "The source says \(units.distance(stated)), but the points cover \(units.distance(measured))."
        case .impossibleDistance(let stated): "The source says \(units.distance(stated)), which cannot be right."
        case .shorterThanStraightLine(let stated):
            "The source says \(units.distance(stated)), too little to get from the stay before to the next."
        case .hidesStays(let time): "The source has one move of \(time.wording), but the points show a stay in it."
        case .tooFastForMode(let mode): "It is too fast for \(mode.noun), which the source says."
        case .noAirport: "The source says flying, but it is slow for that and has no airport at either end."
        case .tooLittleTime(let time): "The source allows \(time.wording), which is too little for the distance."
        case .crawl(let time): "The source says \(time.wording), far too long for the distance, so its time is a guess."
        }
    }
}
