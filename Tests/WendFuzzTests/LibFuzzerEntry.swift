import Foundation

// Tools/fuzz links these functions with libFuzzer.

private let target = ProcessInfo.processInfo.environment["FUZZ_TARGET"].flatMap(FuzzTarget.init)

/// Puts the seeds into the folder that FUZZ_CORPUS names.
@_cdecl("LLVMFuzzerInitialize") public func prepareFuzzing(_: UnsafeRawPointer, _: UnsafeRawPointer) -> Int32 {
    guard let corpus = ProcessInfo.processInfo.environment["FUZZ_CORPUS"], !corpus.isEmpty,
        let seeds = try? target?.seeds()
    else {
        fatalError("FUZZ_CORPUS must be a folder, and FUZZ_TARGET one of \(FuzzTarget.allCases.map(\.rawValue))")
    }
    for (number, seed) in seeds.enumerated() {
        _ = FileManager.default.createFile(atPath: "\(corpus)/seed-\(number)", contents: Data(seed))
    }
    return 0
}

/// Tries one input.
@_cdecl("LLVMFuzzerTestOneInput") public func fuzz(_ bytes: UnsafePointer<UInt8>, _ count: Int) -> Int32 {
    let outcome = target?.outcome(of: Array(UnsafeBufferPointer(start: bytes, count: count)))
    if let fault = outcome?.fault { fatalError(fault) }
    return 0
}
