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

/// The people whose devices each input holds. A family often shares one OwnTracks Recorder.
struct DeviceOwners {
    private var byArgument: [Int: [String: Set<Device>]] = [:]

    mutating func note(_ owner: String, of device: Device, in argument: Int) {
        byArgument[argument, default: [:]][owner, default: []].insert(device)
    }

    /// Several people's fixes would make one timeline, with journeys between them that nobody made.
    func requireOne(inEachOf inputs: [String]) throws {
        guard let (argument, owners) = byArgument.filter({ $0.value.count > 1 }).min(by: { $0.key < $1.key }) else {
            return
        }
        let devices = owners.values.joined().map(\.name).sorted()
        throw Diagnostic(
            "it holds the devices of \(owners.count) users: \(devices.prefix(12).joined(separator: ", "))",
            path: inputs[argument],
            remedy: Message(
                command: "choose one person's, as in \(Message.device.forCommand) \(devices[0])",
                library: "read one user's folder, below rec"))
    }
}
