/// Values that are all added and then taken in the same order. Most of a long queue waits in a private temporary file.
@usableFromInline package struct SpillQueue<Value: BitwiseCopyable> {
    @usableFromInline var newest: [Value] = []
    private var file: File?
    /// The pages in the file that have not been taken.
    private var pages = 0..<0
    /// How many were added.
    @usableFromInline package internal(set) var count = 0

    @inlinable static var pageSize: Int { 1 << 15 }

    package init() {}

    @inlinable package mutating func append(_ value: Value) throws {
        newest.append(value)
        count += 1
        if newest.count == Self.pageSize { try spill() }
    }

    /// The next values, or nil when none are left. All queues cut their pages at the same indices.
    package mutating func takePage() throws -> [Value]? {
        if let file, let page = pages.popFirst() {
            return try file.read(Value.self, count: Self.pageSize, at: offset(ofPage: page))
        }
        defer { newest = [] }
        return newest.isEmpty ? nil : newest
    }

    @usableFromInline mutating func spill() throws {
        let file = try file ?? File.scratch()
        try file.write(newest, at: offset(ofPage: pages.upperBound))
        self.file = file
        pages = 0..<pages.upperBound + 1
        newest.removeAll(keepingCapacity: true)
    }

    private func offset(ofPage page: Int) -> Int { page * Self.pageSize * MemoryLayout<Value>.stride }
}
