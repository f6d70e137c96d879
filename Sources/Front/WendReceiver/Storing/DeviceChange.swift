import WendIO
import WendModel
import WendStore
import WendSyntax

/// Lets a device send to an archive, which is made if it is missing.
package struct DeviceAddition: JSONConvertible {
    /// In bytes. The name goes into links, which must fit a QR code.
    private static let longestName = 64

    package let name: String
    package let secret: String

    package static func add(name: String, secret: String, address: String, archive path: String, now: Instant) throws
        -> DeviceAddition
    {
        try Self.check(name: name)
        try Archive(path: path, creating: true).addSender(named: name, secret: secret, address: address, at: now)
        return DeviceAddition(name: name, secret: secret)
    }

    package static func check(name: String) throws {
        guard !name.isEmpty, name == name.onOneLine, name == name.printable, name.utf8.count <= Self.longestName else {
            throw Diagnostic.usage(
                "a device's name must be one line of up to \(Self.longestName) bytes, without spaces at its ends",
                remedy: "such as --add-device phone")
        }
    }

    package var json: JSONValue { JSONValue(["device": name, "secret": secret]) }
}

/// Withdraws a device's secret, also from a receiver that is running.
package struct DeviceRemoval: JSONConvertible {
    package let name: String

    package static func remove(name: String, archive path: String) throws -> DeviceRemoval {
        try Archive(path: path).removeSender(named: name)
        return DeviceRemoval(name: name)
    }

    package var json: JSONValue { JSONValue(["removed": name]) }
}
