import WendTimeline

/// A day in France, where the clocks are two hours ahead of these times, and photos of it.
package enum PhotoOuting {
    package static let (home, lake) = ((47.0, 2.0), (48.0, 2.0))

    /// At home until 08:00, a drive that is fast at first, and at the lake from 10:00 to 16:00.
    package static var history: String {
        let fixes = (1..<120).map { minute in
            let clock = "2023-07-01T0\(8 + minute / 60):\(minute % 60 < 10 ? "0" : "")\(minute % 60)"
            return pointLine(clock, (47 + (minute <= 60 ? Double(minute) * 0.0125 : 0.5 + Double(minute) / 240), 2))
        }
        return visitLine("2023-07-01T05:00", "2023-07-01T08:00", home, #""name":"Home""#)
            + moveLine("2023-07-01T08:00", "2023-07-01T10:00", #""mode":"driving""#) + fixes.joined()
            + visitLine("2023-07-01T10:00", "2023-07-01T16:00", lake, #""name":"Lake""#)
    }

    /// It reaches a ninth of the way to the lake.
    package static let privateHome = "name,lat,lon,radius,role\nHome,47,2,12000,private\n"

    /// Without a position, at that time of the camera's clock.
    package static func photo(_ clock: String, _ change: (inout TestPhoto) -> Void = { _ in }) -> TestPhoto {
        TestPhoto {
            ($0.latitude, $0.taken, $0.camera) = (nil, "2023:07:01 \(clock)", "Pinhole 2")
            change(&$0)
        }
    }
}
