import WendPlatform

/// The units of text that people read. Data formats are always metric.
package enum Units: String, CaseIterable, Sendable {
    case metric, imperial

    /// The units of short and of long distances.
    package var short: (symbol: String, metres: Double) { self == .metric ? ("m", 1) : ("ft", 0.3048) }
    package var long: (symbol: String, metres: Double) { self == .metric ? ("km", 1000) : ("mi", 1609.344) }

    /// Such as `850 m`, `4.2 km` or `1,204 mi`.
    package func distance(_ metres: Double) -> String { distance(metres, isPartial: false) }

    /// Such as `4.2+ km` for the known part of a longer way.
    package func distance(_ metres: Double, isPartial: Bool) -> String {
        let sign = isPartial ? "+" : ""
        let (small, large) = (metres / short.metres, metres / long.metres)
        if small < 999.5 { return "\(Int(small.rounded()))\(sign) \(short.symbol)" }
        let number = large < 99.95 ? large.fixed(1) : Int(min(large, 1e15).rounded()).grouped
        return "\(number)\(sign) \(long.symbol)"
    }
}

extension Int {
    /// Such as `1,204`.
    package var grouped: String {
        magnitude < 1000 ? String(self) : "\((self / 1000).grouped),\(abs(self % 1000).padded(3))"
    }

    /// The digits with leading zeros.
    package func padded(_ width: Int) -> String {
        let digits = String(self)
        return String(repeating: "0", count: Swift.max(0, width - digits.utf8.count)) + digits
    }

    /// Such as `1 point` or `1,204 points`.
    package func counted(_ noun: String, plural: String? = nil) -> String {
        "\(grouped) \(self == 1 ? noun : plural ?? noun + "s")"
    }
}

extension Double {
    /// With that many decimals and a dot, in every locale.
    package func fixed(_ decimals: Int) -> String {
        let scale = Int(pow(10, Double(decimals)))
        guard let scaled = Int(exactly: (magnitude * Double(scale)).rounded()) else { return description }
        let fraction = decimals > 0 ? "." + (scaled % scale).padded(decimals) : ""
        return "\(self < 0 && scaled > 0 ? "-" : "")\(scaled / scale)\(fraction)"
    }
}

extension TimeSpan {
    /// The two largest units, such as `45 s`, `2 h 5 min` or `3 d 4 h`.
    package var wording: String {
        let seconds = Int(milliseconds / 1000)
        func pair(_ large: Int, _ largeUnit: String, _ small: Int, _ smallUnit: String) -> String {
            "\(large.grouped) \(largeUnit)" + (small > 0 ? " \(small) \(smallUnit)" : "")
        }
        switch seconds {
        case ..<60: return "\(seconds) s"
        case ..<3600: return "\(seconds / 60) min"
        case ..<86400: return pair(seconds / 3600, "h", seconds / 60 % 60, "min")
        default: return pair(seconds / 86400, "d", seconds / 3600 % 24, "h")
        }
    }
}

extension RecordCounts {
    /// Such as `120 points, 4 visits and 1 move`.
    package var wording: String {
        total == 0
            ? "nothing" : RecordKind.allCases.filter { self[$0] > 0 }.map { self[$0].counted($0.rawValue) }.listed()
    }
}

extension Collection<String> {
    /// Such as `a, b and c`.
    package func listed(with conjunction: String = "and") -> String {
        guard count > 1, let last = Array(self).last else { return first ?? "" }
        return "\(dropLast().joined(separator: ", ")) \(conjunction) \(last)"
    }

    /// The element that `typed` most likely misspells, if one is close.
    package func closest(to typed: String) -> String? {
        let typed = Array(typed.lowercased().utf8.prefix(64))
        let mostEdits = Swift.max(1, typed.count / 3)
        let scored = compactMap { word -> (word: String, edits: Int)? in
            let bytes = Array(word.lowercased().utf8)
            return abs(bytes.count - typed.count) > mostEdits ? nil : (word, editDistance(typed, bytes))
        }
        if let best = scored.min(by: { $0.edits < $1.edits }), best.edits <= mostEdits {
            return best.word
        }
        return typed.count < 3 ? nil : first { $0.lowercased().utf8.starts(with: typed) }
    }
}

/// Insertions, deletions, replacements and swaps of neighbours.
private func editDistance(_ a: [UInt8], _ b: [UInt8]) -> Int {
    var costs = (0...a.count).map { row in (0...b.count).map { column in row + column } }
    for (i, x) in a.enumerated() {
        for (j, y) in b.enumerated() {
            var cost = min(costs[i][j + 1] + 1, costs[i + 1][j] + 1, costs[i][j] + (x == y ? 0 : 1))
            if i > 0, j > 0, x == b[j - 1], y == a[i - 1] { cost = min(cost, costs[i - 1][j - 1] + 1) }
            costs[i + 1][j + 1] = cost
        }
    }
    return costs[a.count][b.count]
}

extension Position {
    /// `LAT,LON`, as commands, the places file and notes have it. Five decimals are about a metre.
    package func text(decimals: Int = 5) -> String { "\(latitude.fixed(decimals)),\(longitude.fixed(decimals))" }
}
