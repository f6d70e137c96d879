import WendModel

extension Units {
    /// Such as `0.42 km²` or `1,204 mi²`.
    package func area(squareKilometres: Double) -> String {
        let size = self == .metric ? squareKilometres : squareKilometres / 2.589_988_110_336
        let number = size < 99.95 ? size.fixed(size < 0.1 ? 3 : size < 10 ? 2 : 1) : Int(size.rounded()).grouped
        return "\(number) \(self == .metric ? "km²" : "mi²")"
    }
}
