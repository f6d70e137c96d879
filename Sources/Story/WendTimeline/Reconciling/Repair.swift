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
    case endsOfOneLeg

    case longerByPoints(stated: Double, measured: Double)
    case impossibleDistance(stated: Double)
    case shorterThanStraightLine(stated: Double)
    case hidesStays(TimeSpan)
    case tooFastForMode(TravelMode)
    case noAirport
    case tooLittleTime(TimeSpan)
    case crawl(TimeSpan)
    case idleSilence(TimeSpan)
    case lateStart
    case leftEarlier
    case unseenWay(TravelMode)
    case gaveWayToCorrection
    case flownAtOtherTimes

    var tellsDistance: Bool {
        switch self {
        case .longerByPoints, .impossibleDistance, .shorterThanStraightLine: true
        default: false
        }
    }

    /// One or two sentences that need no knowledge of wend.
    package func wording(in units: Units) -> String {
        switch self {
        case .merged: "It was recorded as several visits in a row, which are shown as one."
        case .gaveWayToCorrection: "Its time changed when you corrected the entry next to it."
        case .flownAtOtherTimes:
            "It was logged for a time at which you were on the ground, so its times follow your phone."
        case .overlap: "It is shorter than recorded, because another visit or journey was recorded for the same time."
        case .pointsElsewhere: "It is shorter than recorded, because your device was elsewhere for part of that time."
        case .stayedOn: "It is longer than recorded, because your device was still there."
        case .timeGivenToJourney: "It is shorter than recorded, because getting here or away must have taken time."
        case .leftEarlier: "You must have left earlier than recorded, because your phone was next seen far away."
        case .lateStart: "Your phone began to record only on the way, so the time of setting out is an estimate."
        case .wentNowhere(let time):
            "It was recorded as a journey of \(time.wording), but your device did not leave this place."
        case .unreachableEnd: "One end was recorded at a place that you cannot have reached in time, and was moved."
        case .endsOfOneLeg: "It was recorded as beginning or ending at a place that your device only passed on the way."
        case .longerByPoints(let stated, let measured):
            "It was recorded as \(units.distance(stated)), but your device's track is \(units.distance(measured)) long."
        case .impossibleDistance(let stated):
            "It was recorded as \(units.distance(stated)), far more than fits its time and its ends."
        case .shorterThanStraightLine(let stated):
            "It was recorded as \(units.distance(stated)), but the places before and after it lie farther apart."
        case .hidesStays(let time):
            "It was recorded as part of one journey of \(time.wording), but your device shows a stop on the way."
        case .idleSilence(let time):
            "It was recorded as part of one journey of \(time.wording), but only this part shows you on the move."
        case .tooFastForMode(let mode): "It was recorded as \(mode.noun), but is too fast for that."
        case .unseenWay(let mode): "Only a part was recorded, as \(mode.noun). Nothing shows how you covered the rest."
        case .noAirport: "It was recorded as a flight, but is too slow for one and has no airport at either end."
        case .tooLittleTime(let time):
            "It was recorded as taking \(time.wording), too little for the distance, so its times are estimates."
        case .crawl(let time):
            "It was recorded as taking \(time.wording), far too long for the distance, so its times are estimates."
        }
    }
}
