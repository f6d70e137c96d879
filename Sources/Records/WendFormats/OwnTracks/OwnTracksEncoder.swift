import WendFormatCore
import WendFormatSupport
import WendIO
import WendSyntax

/// Writes a point as one OwnTracks location message, with nothing before or after it.
package struct OwnTracksEncoder: RecordEncoder {
    package static let capabilities = Capabilities(
        kinds: [.point], fields: [.accuracy, .altitude, .verticalAccuracy, .speed, .course, .device],
        rounding: [.accuracy, .altitude, .verticalAccuracy, .speed, .course])

    /// Dawarich takes `vel` as km/h only in a message with a topic. This one names no device.
    static let anonymousTopic: StaticString = "owntracks/wend/unknown"

    private let deviceOverride: Device?

    /// With `deviceID`, every message names that device and not the point's own.
    package init(deviceID: String? = nil) { deviceOverride = deviceID.map(Device.init) }

    package func encode(_ point: Point, to buffer: ByteBuffer, devices: inout DeviceSpellings) {
        buffer.append(#"{"_type":"location""#)
        buffer.append(member: "lat", degreesE7: point.position.latitudeE7)
        buffer.append(member: "lon", degreesE7: point.position.longitudeE7)
        buffer.append(member: "tst", integer: Int(point.time.seconds))
        // An accuracy of 0 would say that it is unknown.
        buffer.append(member: "acc", integer: point.accuracy.map { max(1, Self.whole($0)) })
        buffer.append(member: "alt", integer: point.altitude.map(Self.whole))
        buffer.append(member: "vac", integer: point.verticalAccuracy.map { max(1, Self.whole($0)) })
        buffer.append(member: "vel", integer: point.speed.map { Self.whole($0 * 3.6) })
        buffer.append(member: "cog", integer: point.course.map { Self.whole($0) % 360 })
        if let device = deviceOverride ?? point.device {
            devices.append(device, to: buffer, spell: spell)
        } else {
            appendAnonymousTopic(to: buffer)
        }
        buffer.append("}")
    }

    private func spell(device name: String, to buffer: ByteBuffer) {
        if name.contains("/"), name != "wend/unknown" {
            buffer.append(member: "tid", String(name.fileName.suffix(2)))
            buffer.append(member: "topic", "owntracks/" + name)
        } else {
            buffer.append(member: "tid", name)
            // Some servers would let a topic overrule the device that was asked for.
            if deviceOverride == nil { appendAnonymousTopic(to: buffer) }
        }
    }

    private func appendAnonymousTopic(to buffer: ByteBuffer) {
        buffer.append(#","topic":""#)
        buffer.append(Self.anonymousTopic)
        buffer.append("\"")
    }

    private static func whole(_ value: Double) -> Int { Int(value.nearestInteger) }
}
