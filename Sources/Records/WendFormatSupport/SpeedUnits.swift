/// Speeds in other units, as the metres a second of the record model.
extension Double {
    @inlinable package static func knots(_ speed: Double) -> Double { speed * (1852.0 / 3600) }

    @inlinable package static func milesAnHour(_ speed: Double) -> Double { speed * 0.44704 }
    @inlinable package static func kilometresAnHour(_ speed: Double) -> Double { speed / 3.6 }
}
