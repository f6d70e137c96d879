/// Turns values into compact bytes and back, for what an archive keeps to save work. The bytes are no stored format:
/// they are thrown away when the rules change.
///
/// One method of a value lists its parts for both directions, so that packing and unpacking cannot drift apart.
///
/// Its generic parts are inlinable, since looking up types for each value took most of the time of unpacking.
@usableFromInline package struct Packing {
    package private(set) var bytes: [UInt8]
    @usableFromInline package let isUnpacking: Bool
    /// Once it is set, unpacking gives zeros, and the result is not used.
    @usableFromInline package var hasFailed = false
    private var position = 0

    package init() {
        bytes = []
        isUnpacking = false
    }

    package init(unpacking bytes: [UInt8]) {
        self.bytes = bytes
        isUnpacking = true
    }

    /// Packs the value, or replaces it with the next one in the bytes.
    @inlinable package mutating func pass(_ value: inout some Packable) { value.pass(through: &self) }

    /// Only packs.
    @inlinable package mutating func put<Value: Packable>(_ value: Value) { _ = passed(value) }

    /// For a part that is stored in another form than it has. Gives what was packed or unpacked.
    @inlinable package mutating func passed<Value: Packable>(_ value: Value) -> Value {
        var copy = value
        pass(&copy)
        return copy
    }

    /// The value if there is one. Otherwise the bytes are wrong, and `placeholder` stands in until that is noticed.
    @inlinable package mutating func require<Value>(_ value: Value?, placeholder: Value) -> Value {
        if value == nil { hasFailed = true }
        return value ?? placeholder
    }

    /// Every element takes a byte at least, so a wrong count never asks for more memory than the bytes could fill.
    @usableFromInline mutating func passed(count: Int) -> Int {
        let count = passed(count)
        return require(!isUnpacking || (0...bytes.count - position).contains(count) ? count : nil, placeholder: 0)
    }

    /// Seven bits a byte, with the sign in the lowest, so that a small number is short.
    @inline(__always) mutating func write(_ number: Int64) {
        var rest = UInt64(bitPattern: number << 1 ^ number >> 63)
        while rest >= 0x80 {
            bytes.append(UInt8(truncatingIfNeeded: rest) | 0x80)
            rest >>= 7
        }
        bytes.append(UInt8(truncatingIfNeeded: rest))
    }

    @inline(__always) mutating func read() -> Int64 {
        var (bits, shift): (UInt64, UInt64) = (0, 0)
        while position < bytes.count {
            let byte = bytes[position]
            position += 1
            bits |= UInt64(byte & 0x7F) &<< shift
            if byte < 0x80 { return Int64(bitPattern: bits >> 1) ^ -Int64(bits & 1) }
            shift += 7
        }
        hasFailed = true
        return 0
    }

    /// Much faster than passing the bytes as an array of numbers.
    package mutating func pass(bytes run: inout [UInt8]) {
        let count = passed(count: run.count)
        guard isUnpacking else { return bytes += run }
        run = Array(bytes[position..<position + count])
        position += count
    }

    fileprivate mutating func pass(text: inout String) {
        let count = passed(count: text.utf8.count)
        guard isUnpacking else { return bytes += text.utf8 }
        text = String(decoding: bytes[position..<position + count], as: UTF8.self)
        position += count
    }
}

@usableFromInline package protocol Packable {
    /// Any value, which unpacking then fills in.
    static var blank: Self { get }

    mutating func pass(through packing: inout Packing)
}

extension Packable {
    /// Nil if the bytes hold no such value.
    package init?(unpacking bytes: [UInt8]) {
        var packing = Packing(unpacking: bytes)
        self = packing.passed(Self.blank)
        if packing.hasFailed { return nil }
    }

    /// Nil if a part of it cannot be packed.
    package var packed: [UInt8]? {
        var packing = Packing()
        packing.put(self)
        return packing.hasFailed ? nil : packing.bytes
    }
}

extension Int64: Packable {
    @usableFromInline package static var blank: Int64 { 0 }

    @usableFromInline package mutating func pass(through packing: inout Packing) {
        if packing.isUnpacking { self = packing.read() } else { packing.write(self) }
    }
}

extension Int: Packable {
    @usableFromInline package static var blank: Int { 0 }

    @usableFromInline package mutating func pass(through packing: inout Packing) {
        self = Int(packing.passed(Int64(self)))
    }
}

extension Bool: Packable {
    @usableFromInline package static var blank: Bool { false }

    @usableFromInline package mutating func pass(through packing: inout Packing) {
        self = packing.passed(self ? 1 : 0) != 0
    }
}

extension Double: Packable {
    @usableFromInline package static var blank: Double { 0 }

    /// The last bytes of a whole number are zeros, and take no room if they come first.
    @usableFromInline package mutating func pass(through packing: inout Packing) {
        let bits = packing.passed(Int64(bitPattern: bitPattern.byteSwapped))
        let value = Double(bitPattern: UInt64(bitPattern: bits).byteSwapped)
        self = packing.require(value.isFinite ? value : nil, placeholder: 0)
    }
}

extension String: Packable {
    @usableFromInline package static var blank: String { "" }

    @usableFromInline package mutating func pass(through packing: inout Packing) { packing.pass(text: &self) }
}

extension Optional: Packable where Wrapped: Packable {
    @inlinable package static var blank: Self { nil }

    @inlinable package mutating func pass(through packing: inout Packing) {
        guard packing.passed(self != nil) else { return self = nil }
        var value = self ?? Wrapped.blank
        packing.pass(&value)
        self = value
    }
}

extension Array: Packable where Element: Packable {
    @inlinable package static var blank: Self { [] }

    @inlinable package mutating func pass(through packing: inout Packing) {
        let count = packing.passed(count: count)
        guard packing.isUnpacking else {
            for element in self { packing.put(element) }
            return
        }
        self = count == 0 ? [] : Array(repeating: .blank, count: count)
        for index in indices { packing.pass(&self[index]) }
    }
}

extension ClosedRange: Packable where Bound: Packable {
    @inlinable package static var blank: Self { Bound.blank...Bound.blank }

    @inlinable package mutating func pass(through packing: inout Packing) {
        let (lower, upper) = (packing.passed(lowerBound), packing.passed(upperBound))
        self = packing.require(lower <= upper ? lower...upper : nil, placeholder: .blank)
    }
}

extension Range: Packable where Bound: Packable {
    @inlinable package static var blank: Self { Bound.blank..<Bound.blank }

    @inlinable package mutating func pass(through packing: inout Packing) {
        let bounds = packing.passed(lowerBound...upperBound)
        self = bounds.lowerBound..<bounds.upperBound
    }
}
