import WendFormatCore
import WendIO
import WendSyntax

/// Writes a point as one element of Overland's `locations`, with nothing before or after it.
package struct OverlandEncoder: RecordEncoder {
    package static let capabilities = Capabilities(
        kinds: [.point], fields: [.milliseconds, .accuracy, .altitude, .verticalAccuracy, .speed, .course, .device])

    private let deviceOverride: Device?

    /// With `deviceID`, every element names that device and not the point's own.
    package init(deviceID: String? = nil) { deviceOverride = deviceID.map(Device.init) }

    package func encode(_ point: Point, to buffer: ByteBuffer, devices: inout DeviceSpellings) {
        buffer.append(#"{"type":"Feature","geometry":{"type":"Point","coordinates":["#)
        buffer.append(longitudeFirst: point.position)
        buffer.append(#"]},"properties":{"timestamp":""#)
        buffer.append(point.time)
        buffer.append("\"")
        buffer.append(member: "altitude", point.storedAltitude)
        buffer.append(member: "speed", point.storedSpeed)
        buffer.append(member: "course", point.storedCourse)
        buffer.append(member: "horizontal_accuracy", point.storedAccuracy)
        buffer.append(member: "vertical_accuracy", point.storedVerticalAccuracy)
        if let device = deviceOverride ?? point.device {
            devices.append(device, to: buffer) { $1.append(member: "device_id", $0) }
        }
        buffer.append("}}")
    }
}
