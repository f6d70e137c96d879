import WendModel

/// Recognises a correction in another archive, where it and those that it builds on have other ids.
package struct KnownCorrections {
    private var byTime: [Instant: [(id: Int, content: Correction)]] = [:]

    package init(_ corrections: [Correction]) {
        for correction in corrections { insert(correction) }
    }

    /// Those that are not known, each once.
    package func missing(among others: [Correction]) -> [Correction] {
        var known = self
        return others.filter { correction in
            guard known.id(of: correction) == nil else { return false }
            known.insert(correction)
            return true
        }
    }

    func id(of correction: Correction) -> Int? {
        let content = Self.withoutIDs(correction)
        return byTime[correction.time]?.first { $0.content == content }?.id
    }

    mutating func insert(_ correction: Correction) {
        byTime[correction.time, default: []].append((correction.id, Self.withoutIDs(correction)))
    }

    private static func withoutIDs(_ correction: Correction) -> Correction {
        var content = correction.renumberingShapers { _ in 0 }
        content.id = 0
        return content
    }
}
