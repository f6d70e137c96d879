import Testing
import WendAtlas
import WendModel

@Suite struct OutlineTests {
    let atlas = Atlas.builtIn

    @Test func landIsWhereItShouldBe() throws {
        let italy = atlas.outlines(in: try box(west: 8, south: 39, east: 16, north: 47), tolerance: 0.02)
        #expect(try italy.isLand(at(41.9, 12.5)) && italy.isLand(at(40, 9)) && italy.isLand(at(46.9, 8.1)))
        #expect(try !italy.isLand(at(40, 12)) && !italy.isLand(at(43, 15)))
        #expect(!italy.isLand(try at(48, 11)), "outside the box")
        #expect(!italy.coasts.isEmpty && !italy.borders.isEmpty)
    }

    @Test func aBoxInlandIsAllLandWithoutLines() throws {
        let outlines = atlas.outlines(in: try box(west: 13, south: 52.3, east: 13.8, north: 52.7), tolerance: 0.001)
        #expect(outlines.isLand(try at(52.5, 13.4)))
        #expect(outlines.coasts.isEmpty && outlines.borders.isEmpty)
    }

    @Test func theAntimeridianIsNoCoast() throws {
        let area = try box(west: 170, south: 60, east: -165, north: 72)
        let outlines = atlas.outlines(in: area, tolerance: 0.05)
        #expect(try outlines.isLand(at(67, 179.5)) && outlines.isLand(at(67, -179.5)))
        for line in outlines.coasts {
            #expect(line.allSatisfy(area.contains))
            for (a, b) in zip(line, line.dropFirst()) {
                #expect(abs(a.longitude - b.longitude) < 10 && !(abs(a.longitude) == 180 && abs(b.longitude) == 180))
            }
        }
    }

    @Test func clippingChangesNothingInsideTheBox() throws {
        var random = SeededGenerator(state: 7)
        let world = atlas.outlines(in: .world, tolerance: 1)
        for _ in 0..<30 {
            let corner = try random.position(in: box(west: -170, south: -60, east: 140, north: 60))
            let far = try at(corner.latitude + 20, corner.longitude + 30)
            let area = Box(southWest: corner, northEast: far)
            let part = atlas.outlines(in: area, tolerance: 1)
            #expect((part.land + part.coasts + part.borders).joined().allSatisfy(area.contains))
            for _ in 0..<5 {
                let position = try random.position(in: area)
                #expect(part.isLand(position) == world.isLand(position))
            }
        }
        #expect(atlas.outlines(in: .nowhere, tolerance: .nan).land.isEmpty)
    }
}

extension Outlines {
    fileprivate func isLand(_ point: Position) -> Bool {
        var inside = false
        for ring in land {
            for (a, b) in zip(ring, ring.dropFirst())
            where (a.latitudeE7 > point.latitudeE7) != (b.latitudeE7 > point.latitudeE7) {
                let share = (point.latitude - a.latitude) / (b.latitude - a.latitude)
                if a.longitude + share * (b.longitude - a.longitude) > point.longitude { inside.toggle() }
            }
        }
        return inside
    }
}
