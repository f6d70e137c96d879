import Testing
import WendModel

/// SplitMix64, so that a failure can be repeated.
struct SeededGenerator: RandomNumberGenerator {
    var state: UInt64

    mutating func next() -> UInt64 {
        state &+= 0x9E37_79B9_7F4A_7C15
        var mixed = (state ^ state >> 30) &* 0xBF58_476D_1CE4_E5B9
        mixed = (mixed ^ mixed >> 27) &* 0x94D0_49BB_1331_11EB
        return mixed ^ mixed >> 31
    }

    mutating func position(in box: Box) throws -> Position {
        let latitude = Int32.random(in: box.southE7...box.northE7, using: &self)
        let longitude = Int32.random(in: box.westE7...box.eastE7, using: &self)
        return try #require(Position(latitudeE7: Int64(latitude), longitudeE7: Int64(longitude)))
    }
}

func at(_ latitude: Double, _ longitude: Double) throws -> Position {
    try #require(Position(latitude: latitude, longitude: longitude))
}

func box(west: Double, south: Double, east: Double, north: Double) throws -> Box {
    try Box(southWest: at(south, west), northEast: at(north, east))
}
