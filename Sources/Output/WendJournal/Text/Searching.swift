import WendIO

extension String {
    func holds(_ part: String) -> Bool { withByteView { bytes in part.withByteView(bytes.holds) } }

    /// Whether it holds the name as whole words, so that `Spa` is not found in `Spain`.
    func mentions(_ name: String) -> Bool {
        holds(name)
            && ranges(of: name).contains { range in
                ![self[..<range.lowerBound].last, self[range.upperBound...].first].contains {
                    $0?.isCased == true || $0?.isNumber == true
                }
            }
    }
}

extension [UInt8] {
    func holds(_ text: String) -> Bool { withByteView { bytes in text.withByteView(bytes.holds) } }
}
