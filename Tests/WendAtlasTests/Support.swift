import WendModel
import WendTestSupport

extension Chance {
    mutating func position(in box: Box) -> Position {
        let latitude = number(Int(box.southE7)...Int(box.northE7))
        return WendTestSupport.position(Double(latitude) / 1e7, Double(number(Int(box.westE7)...Int(box.eastE7))) / 1e7)
    }
}

func box(west: Double, south: Double, east: Double, north: Double) -> Box {
    Box(southWest: position(south, west), northEast: position(north, east))
}
