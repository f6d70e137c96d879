/// What a word in a written time means.
enum TimeWord {
    case month(Int)
    case beforeNoon, afterNoon
    case zone(minutes: Int)
    /// A weekday, a filler, or a zone's abbreviation that stands for several zones.
    case nothing

    init?(folded word: String) {
        guard let meaning = Self.meanings[word] else { return nil }
        self = meaning
    }

    private static let months = [
        "january february march april may june july august september october november december",
        "januar februar marz april mai juni juli august september oktober november dezember",
        "janvier fevrier mars avril mai juin juillet aout septembre octobre novembre decembre",
        "enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre",
        "gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre novembre dicembre",
        "janeiro fevereiro marco abril maio junho julho agosto setembro outubro novembro dezembro",
        "januari februari maart april mei juni juli augustus september oktober november december",
        "janner feber marts april maj juni juli augusti september oktober november desember",
        "stycznia lutego marca kwietnia maja czerwca lipca sierpnia wrzesnia pazdziernika listopada grudnia",
    ]

    private static let weekdays = """
        monday tuesday wednesday thursday friday saturday sunday montag dienstag mittwoch donnerstag freitag samstag \
        sonntag lundi mardi mercredi jeudi vendredi samedi dimanche lunes martes miercoles jueves viernes sabado \
        domingo lunedi martedi mercoledi giovedi venerdi sabato domenica segunda terca quarta quinta sexta maandag \
        dinsdag woensdag donderdag vrijdag zaterdag zondag mandag tisdag tirsdag onsdag torsdag fredag lordag sondag \
        poniedzialek wtorek sroda czwartek piatek sobota niedziela
        """

    private static let fillers =
        "t at of st nd rd th er um uhr den de del a as las alle ore om kl h feira 年 月 日 cst ist bst"

    private static let zones: [Int: String] = [
        0: "z utc gmt ut wet", 60: "cet mez west", 120: "cest mesz eet sast", 180: "eest msk", 480: "awst hkt sgt",
        540: "jst kst", 570: "acst", 600: "aest", 630: "acdt", 660: "aedt", 720: "nzst", 780: "nzdt", -240: "edt",
        -300: "est cdt", -360: "mdt", -420: "mst pdt", -480: "pst akdt", -540: "akst", -600: "hst",
    ]

    private static let meanings: [String: TimeWord] = {
        var meanings: [String: TimeWord] = [:]
        func learn(_ words: some StringProtocol, as meaning: TimeWord, cutTo lengths: [Int] = []) {
            for word in words.split(separator: " ") {
                for length in lengths + [word.count] { meanings[String(word.prefix(length))] = meaning }
            }
        }
        learn(weekdays, as: .nothing, cutTo: [2, 3, 4, 5])
        learn(fillers, as: .nothing)
        for language in months {
            for (index, name) in language.split(separator: " ").enumerated() {
                learn(name, as: .month(index + 1), cutTo: [3, 4, 5])
            }
        }
        // It would be both juin and juillet.
        meanings["jui"] = nil
        learn("mrz mrt maerz", as: .month(3))
        for (minutes, names) in zones { learn(names, as: .zone(minutes: minutes)) }
        learn("am vorm 午前 上午", as: .beforeNoon)
        learn("pm nachm 午後 下午", as: .afterNoon)
        return meanings
    }()
}
