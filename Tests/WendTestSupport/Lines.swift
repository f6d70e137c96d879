/// A jsonl point. `time` has no seconds or zone, and `more` is further members.
package func pointLine(_ time: String, _ place: (Double, Double), _ more: String = "") -> String {
    #"{"kind":"point","time":"\#(instant(time + "Z"))","lat":\#(place.0),"lon":\#(place.1)\#(more.isEmpty ? "" : "," + more)}"#
        + "\n"
}

/// A jsonl visit, open without `end`.
package func visitLine(_ start: String, _ end: String?, _ place: (Double, Double), _ more: String = "") -> String {
    let end = end.map { #","end":"\#(instant($0 + "Z"))""# } ?? ""
    return
        #"{"kind":"visit","start":"\#(instant(start + "Z"))"\#(end),"lat":\#(place.0),"lon":\#(place.1)\#(more.isEmpty ? "" : "," + more)}"#
        + "\n"
}

/// A jsonl move.
package func moveLine(_ start: String, _ end: String, _ more: String) -> String {
    #"{"kind":"move","start":"\#(instant(start + "Z"))","end":"\#(instant(end + "Z"))",\#(more)}"# + "\n"
}
