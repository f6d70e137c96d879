import WendModel

/// Replaces the numbers by which Google knows devices with their names.
struct DeviceNames {
    private let renamed: [Device: Device]
    private let names: [Device: String]

    init(_ names: [Device: String]) {
        let uses = Dictionary(names.values.map { ($0, 1) }, uniquingKeysWith: +)
        self.names = names
        // Two phones of one model must stay two devices.
        renamed = Dictionary(
            uniqueKeysWithValues: names.map { ($0, Device(uses[$1] == 1 ? $1 : "\($1) (\($0.name))")) })
    }

    func rename(_ points: inout [Point]) {
        guard !renamed.isEmpty else { return }
        var last: (old: Device?, new: Device?) = (nil, nil)
        for index in points.indices {
            let device = points[index].device
            if device != last.old { last = (device, device.map { renamed[$0] ?? $0 }) }
            points[index].device = last.new
        }
    }

    /// The devices that the user means by a name or a number.
    func devices(called words: [String]) -> Set<Device> {
        let named = renamed.filter { old, _ in words.contains(old.name) || words.contains { $0 == names[old] } }
        return Set(words.map(Device.init) + named.values)
    }
}
