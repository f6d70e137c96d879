import Testing
import WendAtlas
import WendModel
import WendPlaces
import WendTestSupport

@testable import WendMap

/// Minutes after 2024-03-01T00:00Z.
func time(_ minute: Double) -> Instant { Instant(milliseconds: 1_709_251_200_000 + Int64(minute * 60_000)) }

/// Points along the 50th parallel, where a degree is 71 km.
private func track(_ fixes: [(minute: Double, longitude: Double)]) -> [Point] {
    fixes.map { Point(time: time($0.minute), position: position(50, $0.longitude)) }
}

private func move(_ mode: TravelMode, minutes: Double, through longitudes: [Double]) -> Move {
    var move = Move(start: time(0), end: time(minutes))
    (move.mode, move.route) = (mode, longitudes.map { position(50, $0) })
    return move
}

extension Exploration {
    init(points: [Point] = [], visits: [Visit] = [], moves: [Move] = [], places: [UserPlace] = []) throws {
        try self.init(of: History(points: PointSeries(points), visits: visits, moves: moves), privacy: Privacy(places))
    }

    /// The days on which the cell at a longitude of the 50th parallel was visited.
    fileprivate func days(at longitude: Double) -> Int {
        let wanted = H3Cell(containing: position(50, longitude), resolution: resolution)
        var days = 0
        cells.forEachCell { cell, dates in days += cell == wanted ? dates.count : 0 }
        return days
    }

    /// How many cells have their centre between two longitudes.
    fileprivate func cells(between west: Double, and east: Double) -> Int {
        var count = 0
        cells.forEachCell { cell, _ in count += (west...east).contains(cell.shape.centre.longitude) ? 1 : 0 }
        return count
    }
}

@Suite struct ExplorationTests {
    @Test func aDrivePaintsItsWayButNotAGapInTheData() throws {
        let map = try Exploration(points: track([(0, 10), (5, 10.1), (10, 10.2), (130, 10.4), (135, 10.5)]))
        // Cells are about 330 m apart.
        #expect((42...60).contains(map.cells(between: 10, and: 10.2)))
        #expect(map.cells(between: 10.21, and: 10.39) == 0)
        #expect(map.cells(between: 10.4, and: 10.5) > 20)
    }

    @Test func pointsInTheAirPaintNothing() throws {
        let flight = (1...9).map { (minute: 60 + Double($0) * 5, longitude: 10 + Double($0)) }
        let map = try Exploration(points: track([(0, 10), (60, 10)] + flight + [(110, 20), (120, 20)]))
        #expect(map.total.cells == 2 && map.omitted.pointsInTheAir == 9)
        #expect(map.days(at: 10) == 1 && map.days(at: 20) == 1)
    }

    @Test func aStatedFlightHidesItsSlowPointsToo() throws {
        let points = track([(0, 10), (5, 10.1), (10, 10.2), (15, 10.3)])
        let map = try Exploration(points: points, moves: [move(.flying, minutes: 15, through: [10, 10.3])])
        #expect(map.total.cells == 2 && map.omitted.pointsInTheAir == 2)
    }

    @Test func anInferredFlightKeepsTheDriveToTheAirport() throws {
        var flight = move(.flying, minutes: 30, through: [10, 12])
        flight.isInferred = true
        let points = track([(0, 10), (5, 10.1), (10, 10.2), (15, 10.3), (20, 10.6), (25, 10.9), (30, 12)])
        let map = try Exploration(points: points, moves: [flight])
        #expect(map.cells(between: 10, and: 10.2) > 40 && map.cells(between: 10.21, and: 11.9) == 0)
    }

    @Test func photosAtBothEndsOfAFlightCount() throws {
        #expect(try Exploration(points: track([(0, 10), (600, 120)])).total.cells == 2)
    }

    @Test func wildAndVagueFixesPaintNothing() throws {
        var points = track([(0, 10), (1, 10.5), (2, 10), (30, 10.1), (60, 10.2), (90, 10)])
        points[3].accuracy = 2_000
        points[4].isOutlier = true
        let map = try Exploration(points: points)
        #expect(map.total.cells == 1 && map.omitted.inaccuratePoints == 2)
    }

    @Test func twoDevicesAreNeverJoined() throws {
        var points = track([(0, 10), (5, 10.1), (10, 10), (15, 10.1)])
        for index in points.indices { points[index].device = Device(index % 2 == 0 ? "phone" : "tablet") }
        #expect(try Exploration(points: points).total.cells == 2)
    }

    @Test func aMoveWithoutPointsPaintsItsRoute() throws {
        let ferry = try Exploration(moves: [move(.boat, minutes: 240, through: [10, 11.5])])
        #expect(ferry.cells(between: 10.5, and: 11) > 100)
        let drive = try Exploration(moves: [move(.driving, minutes: 240, through: [10, 10.2, 11.5])])
        #expect(drive.cells(between: 10, and: 10.2) > 40 && drive.cells(between: 10.21, and: 11.49) == 0)
        #expect(try Exploration(moves: [move(.flying, minutes: 30, through: [10, 10.3])]).total.cells == 0)
    }

    @Test func aLineTakesTheShortWayOverTheAntimeridian() throws {
        let map = try Exploration(points: track([(0, 179.95), (5, -179.95)]))
        #expect(map.total.cells > 20 && map.cells(between: -179.9, and: 179.9) == 0)
    }

    @Test func aVisitCountsEachOfItsDaysOnce() throws {
        let stay = Visit(start: time(600), end: time(3 * 1440), position: position(50, 10))
        let map = try Exploration(points: track([(700, 10), (800, 10), (400 * 1440, 10)]), visits: [stay])
        #expect(map.days(at: 10) == 4)
        #expect(map.totalsByYear == [2024: map.total, 2025: map.total])
        #expect(map.total.squareKilometres == H3Cell(containing: stay.position, resolution: 9).shape.squareKilometres)
    }

    @Test func noLineCrossesAPrivatePlace() throws {
        let points = track([(0, 10), (5, 10.1)])
        var home = UserPlace(name: "Home", position: position(50, 10.05), radius: 500, roles: [.private])
        let hidden = try Exploration(points: points, places: [home])
        hidden.cells.forEachCell { cell, _ in
            #expect(!cell.shape.boundary.contains { $0.isWithin(home.radius, of: home.position) })
        }
        #expect(hidden.total.cells > 10 && hidden.days(at: 10.05) == 0)
        home.until = CalendarDate(year: 2023, month: 12, day: 31)
        #expect(try Exploration(points: points, places: [home]).total == Exploration(points: points).total)
    }

    @Test func aParentCountsADayOnceForAllItsChildren() throws {
        var cells = try Exploration(points: track([(0, 10), (1, 10.01), (2000, 10.01)])).cells
        while cells.resolution > 3 { cells.coarsen() }
        #expect(cells.cellCount == 1 && cells.markCount == 2)
    }
}
