/// Points in time order, each packed as what differs from the one before. That takes a quarter of their memory.
package struct PackedPoints: Packable {
    package var points: ArraySlice<Point>

    package init(_ points: ArraySlice<Point>) { self.points = points }

    package static var blank: PackedPoints { PackedPoints([]) }

    /// Of the bits that say what changed, the five lowest stand for the measures.
    private static var sourceBit: Int64 { 1 << 5 }
    private static var traitsBit: Int64 { 1 << 6 }

    package mutating func pass(through packing: inout Packing) {
        let count = packing.passed(count: points.count)
        // A device's number differs from run to run, so its name is packed.
        var devices: [Device] = []
        for point in points {
            if let device = point.device, device != devices.last, !devices.contains(device) { devices.append(device) }
        }
        devices = packing.passed(devices.map(\.name)).map(Device.init)
        guard packing.isUnpacking else { return pack(into: &packing, devices: devices) }
        points = Self.unpack(count, from: &packing, devices: devices)[...]
    }

    private func pack(into packing: inout Packing, devices: [Device]) {
        var last = Point(time: .blank, position: .blank)
        for point in points {
            let (measures, lastMeasures) = (point.measures, last.measures)
            var changes = point.hasTraits(of: last) ? 0 : Self.traitsBit
            if point.storedSource != last.storedSource { changes |= Self.sourceBit }
            for index in 0..<5 where measures[index] != lastMeasures[index] { changes |= 1 << index }
            packing.write(changes)
            packing.write(thousandths: point.time.milliseconds - last.time.milliseconds)
            packing.write(Int64(point.position.latitudeE7) - Int64(last.position.latitudeE7))
            packing.write(Int64(point.position.longitudeE7) - Int64(last.position.longitudeE7))
            for index in 0..<5 where measures[index] != lastMeasures[index] {
                // The shortest code stands for an unknown value, which would otherwise be the longest.
                let measure = Measure(thousandths: measures[index])
                packing.write(thousandths: measure.isKnown ? Int64(measure.thousandths) : nil)
            }
            if changes & Self.sourceBit != 0 { packing.write(Int64(point.storedSource)) }
            last = point
            if changes & Self.traitsBit != 0 { last.passTraits(through: &packing, devices: devices) }
        }
    }

    private static func unpack(_ count: Int, from packing: inout Packing, devices: [Device]) -> [Point] {
        var points: [Point] = []
        points.reserveCapacity(count)
        var point = Point(time: .blank, position: .blank)
        var measures = point.measures
        for index in 0..<count {
            let changes = packing.read()
            let step = packing.readThousandths() ?? 0
            point.time.milliseconds &+= step
            let latitude = Int64(point.position.latitudeE7) &+ packing.read()
            let longitude = Int64(point.position.longitudeE7) &+ packing.read()
            guard step >= 0 || index == 0, point.time.isSupported,
                let position = Position(latitudeE7: latitude, longitudeE7: longitude)
            else { return packing.require(nil, placeholder: []) }
            point.position = position
            for index in 0..<5 where changes & 1 << index != 0 {
                measures[index] = packing.readThousandths().map(Int32.init(clamping:)) ?? Measure.unknown.thousandths
            }
            point.measures = measures
            if changes & sourceBit != 0 { point.storedSource = UInt8(truncatingIfNeeded: packing.read()) }
            if changes & traitsBit != 0 { point.passTraits(through: &packing, devices: devices) }
            points.append(point)
        }
        return points
    }
}

extension Point {
    @inline(__always) fileprivate var measures: SIMD8<Int32> {
        get {
            SIMD8(
                storedAccuracy.thousandths, storedAltitude.thousandths, storedVerticalAccuracy.thousandths,
                storedSpeed.thousandths, storedCourse.thousandths, 0, 0, 0)
        }
        set {
            storedAccuracy.thousandths = newValue[0]
            storedAltitude.thousandths = newValue[1]
            storedVerticalAccuracy.thousandths = newValue[2]
            storedSpeed.thousandths = newValue[3]
            storedCourse.thousandths = newValue[4]
        }
    }

    @inline(__always) fileprivate func hasTraits(of other: Point) -> Bool {
        deviceNumber == other.deviceNumber && storedOffset == other.storedOffset && localOffset == other.localOffset
            && flags == other.flags
    }

    /// The values that seldom change. The device is given as an index into `devices`.
    fileprivate mutating func passTraits(through packing: inout Packing, devices: [Device]) {
        let index = packing.passed(devices.firstIndex { $0 == device } ?? -1)
        device = devices.element(index)
        packing.pass(&offset)
        packing.pass(&localOffset)
        flags = UInt8(truncatingIfNeeded: packing.passed(Int(flags)))
    }
}

extension Packing {
    /// Most times are whole seconds, and most measures whole units.
    @inline(__always) fileprivate mutating func write(thousandths number: Int64?) {
        guard let number else { return write(1) }
        write(number % 1000 == 0 ? number / 1000 * 2 : number * 2 + 1)
    }

    /// The code 1 is free for nil, since 0 thousandths are a whole number.
    @inline(__always) fileprivate mutating func readThousandths() -> Int64? {
        let code = read()
        return code == 1 ? nil : code & 1 == 0 ? (code >> 1) &* 1000 : code >> 1
    }
}
