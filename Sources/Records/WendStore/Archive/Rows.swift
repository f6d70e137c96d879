import WendIO
import WendModel
import WendSyntax

/// A record as a row of its table. Every table starts with the key `time, import_id, sequence`.
protocol Row: Equatable {
    static var table: String { get }
    /// Those after the key, in the order in which they are bound and read.
    static var columns: [String] { get }
    /// Those that a migration added, each with its version. An older archive is read as if they were empty.
    static var laterColumns: [String: Int] { get }

    var rowTime: Instant { get }

    /// Nil for a row that someone has edited into nonsense.
    init?(time: Instant, row: Statement, devices: DeviceTable)
    func bind(to statement: Statement, devices: DeviceTable) throws
}

extension Point: Row {
    static let table = "points"
    static let columns = [
        "lat_e7", "lon_e7", "utc_offset", "accuracy", "altitude", "vertical_accuracy", "speed", "course", "device_id",
        "source", "is_path", "is_outlier", "is_inferred",
    ]

    var rowTime: Instant { time }

    init?(time: Instant, row: Statement, devices: DeviceTable) {
        guard let position: Position = row.read() else { return nil }
        self.init(time: time, position: position)
        offset = row.read()
        accuracy = row.read()
        altitude = row.read()
        verticalAccuracy = row.read()
        speed = row.read()
        course = row.read()
        device = (row.read() as Int?).flatMap(devices.device)
        source = (row.read() as String?).flatMap(FixSource.init)
        isPath = row.read()
        isOutlier = row.read()
        isInferred = row.read()
    }

    /// It runs for each of millions of points, so it makes no list or closure.
    func bind(to statement: Statement, devices: DeviceTable) throws {
        statement.bind(position)
        statement.bind(offset?.minutes)
        statement.bind(accuracy)
        statement.bind(altitude)
        statement.bind(verticalAccuracy)
        statement.bind(speed)
        statement.bind(course)
        if let device { statement.bind(try devices.id(of: device)) } else { statement.bind(nil as Int?) }
        statement.bind(literal: source?.literal)
        statement.bind(isPath)
        statement.bind(isOutlier)
        statement.bind(isInferred)
    }
}

extension Visit: Row {
    static let table = "visits"
    static let columns = [
        "end_time", "lat_e7", "lon_e7", "utc_offset", "end_utc_offset", "name", "address", "notes", "place_id", "label",
        "is_nested", "is_confirmed", "is_inferred",
    ]

    var rowTime: Instant { start }

    init?(time: Instant, row: Statement, devices _: DeviceTable) {
        let end: Instant? = row.read()
        guard let position: Position = row.read(), (time...Instant.latest).contains(end ?? time) else { return nil }
        self.init(start: time, end: end, position: position)
        offset = row.read()
        endOffset = row.read()
        name = row.read()
        address = row.read()
        notes = row.read()
        placeID = row.read()
        label = row.read()
        isNested = row.read()
        isConfirmed = row.read()
        isInferred = row.read()
    }

    func bind(to statement: Statement, devices _: DeviceTable) {
        statement.bind(end)
        statement.bind(position)
        for offset in [offset, endOffset] { statement.bind(offset?.minutes) }
        for text in [name, address, notes, placeID, label] { statement.bind(text) }
        for flag in [isNested, isConfirmed, isInferred] { statement.bind(flag) }
    }
}

extension Move: Row {
    static let table = "moves"
    static let columns = [
        "end_time", "utc_offset", "end_utc_offset", "mode", "distance", "steps", "from_lat_e7", "from_lon_e7",
        "to_lat_e7", "to_lon_e7", "from_name", "to_name", "name", "route", "is_inferred",
    ]

    var rowTime: Instant { start }

    init?(time: Instant, row: Statement, devices _: DeviceTable) {
        guard let end: Instant = row.read(), (time...Instant.latest).contains(end) else { return nil }
        self.init(start: time, end: end)
        offset = row.read()
        endOffset = row.read()
        mode = (row.read() as String?).flatMap(TravelMode.init)
        distance = row.read()
        steps = row.read()
        from = row.read()
        to = row.read()
        fromName = row.read()
        toName = row.read()
        name = row.read()
        guard let route: [Position] = row.read() else { return nil }
        self.route = route
        isInferred = row.read()
    }

    func bind(to statement: Statement, devices _: DeviceTable) {
        statement.bind(end)
        for offset in [offset, endOffset] { statement.bind(offset?.minutes) }
        statement.bind(mode?.name)
        statement.bind(distance)
        statement.bind(steps)
        for position in [from, to] { statement.bind(position) }
        for text in [fromName, toName, name] { statement.bind(text) }
        statement.bind(route)
        statement.bind(isInferred)
    }
}

extension Shape: Row {
    static let table = "shapes"
    static let columns = ["name", "coordinates", "notes"]
    static let laterColumns = ["notes": 3]

    var rowTime: Instant { Instant(milliseconds: 0) }

    init?(time _: Instant, row: Statement, devices _: DeviceTable) {
        let name: String? = row.read()
        guard let positions: [Position] = row.read(), !positions.isEmpty else { return nil }
        self.init(positions: positions, name: name)
        notes = row.read()
    }

    func bind(to statement: Statement, devices _: DeviceTable) {
        statement.bind(name)
        statement.bind(positions)
        statement.bind(notes)
    }
}

extension Row {
    static var laterColumns: [String: Int] { [:] }
}

extension Statement {
    /// Two columns.
    func bind(_ position: Position?) {
        bind(position.map { Int($0.latitudeE7) })
        bind(position.map { Int($0.longitudeE7) })
    }

    func read() -> Position? {
        let latitude: Int? = read()
        let longitude: Int? = read()
        guard let latitude, let longitude else { return nil }
        return Position(latitudeE7: Int64(latitude), longitudeE7: Int64(longitude))
    }

    /// Nil for a time that no record can have.
    func readSupported() -> Instant? { (read() as Instant?).flatMap { $0.isSupported ? $0 : nil } }

    func readInstants() -> ClosedRange<Instant>? {
        guard case (let first?, let last?) = (readSupported(), readSupported()), first <= last else { return nil }
        return first...last
    }

    fileprivate func read() -> UTCOffset? { (read() as Int?).flatMap(UTCOffset.init(minutes:)) }

    /// As GeoJSON coordinates, which SQLite's JSON functions can take apart.
    fileprivate func bind(_ line: [Position]) {
        guard !line.isEmpty else { return bind(nil as String?) }
        let buffer = ByteBuffer()
        buffer.append(jsonCoordinates: line)
        bind(buffer.view.string)
    }

    /// Nil when the text is not such coordinates.
    fileprivate func read() -> [Position]? {
        guard let text: String = read() else { return [] }
        let buffer = ByteBuffer()
        buffer.append(verbatim: text)
        return withExtendedLifetime(buffer) {
            var json = JSONCursor(buffer.paddedView)
            var line: [Position?] = []
            guard (try? json.forEachElement { line.append(try $0.longitudeAndLatitude()) }) != nil else { return nil }
            return line.contains(nil) ? nil : line.compactMap(\.self)
        }
    }
}

/// The archive's numbers for devices.
final class DeviceTable {
    let database: Database
    private var devices: [Int: Device] = [:]
    private var ids: [Device: Int] = [:]
    /// Long runs of points have one device, and are spared the dictionary.
    private var lastUsed: (device: Device, id: Int)?
    /// The import under way, which owns the devices that it adds.
    let importID: Int

    init(_ database: Database, importID: Int = 0) throws {
        self.database = database
        self.importID = importID
        let rows = try database.prepare("SELECT id, name FROM devices")
        while try rows.step() {
            guard let id: Int = rows.read(), let name: String = rows.read() else { continue }
            devices[id] = Device(name)
            ids[Device(name)] = id
        }
    }

    func device(_ id: Int) -> Device? { devices[id] }

    func id(of device: Device) throws -> Int {
        if let lastUsed, lastUsed.device == device { return lastUsed.id }
        let id = try ids[device] ?? add(device)
        lastUsed = (device, id)
        return id
    }

    private func add(_ device: Device) throws -> Int {
        try database.run("INSERT INTO devices (name, import_id) VALUES (?, ?)", device.name, importID)
        let id = database.lastRowID
        devices[id] = device
        ids[device] = id
        return id
    }
}
