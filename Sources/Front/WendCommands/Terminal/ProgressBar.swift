import WendIO
import WendModel
import WendPlatform

/// One line on a terminal that shows how far a step has got, and how long it may still take.
final class ProgressBar: ProgressMeter, @unchecked Sendable {
    /// Work that is done sooner shows no bar at all.
    private static let firstDelay = Duration.milliseconds(400)
    private static let redrawInterval = Duration.milliseconds(100)
    /// In columns.
    private static let barWidth = 24

    // `lock` guards all that changes, and the terminal.
    private let lock = Lock()
    private let terminal: any ByteSink
    private let width: Int
    private var activity = ""
    private var total: Int?
    private var unit: String?
    private var done = 0
    private var began = ContinuousClock.now
    private var nextDrawing = ContinuousClock.now + ProgressBar.firstDelay
    private var isShown = false

    init(on terminal: any ByteSink, width: Int) {
        self.terminal = terminal
        self.width = width
    }

    func begin(_ activity: String, total: Int?) { begin(activity, total: total, unit: nil) }

    /// With a `unit`, such as `points`, it also shows the rate.
    func begin(_ activity: String, total: Int?, unit: String?) {
        lock.withLock {
            self.activity = activity
            self.total = total
            self.unit = unit
            done = 0
            began = .now
        }
    }

    func advance(by amount: Int) {
        lock.withLock {
            done += amount
            let now = ContinuousClock.now
            guard now >= nextDrawing else { return }
            nextDrawing = now + Self.redrawInterval
            isShown = true
            let line = Self.line(activity, done: done, total: total, unit: unit, seconds: (now - began) / .seconds(1))
            try? "\r\(line.prefix(width - 1))\u{1B}[K".withByteView(terminal.write)
        }
    }

    /// Makes room for other text, and stays away for a moment.
    func clear() {
        lock.withLock {
            if isShown { try? terminal.write(ByteView("\r\u{1B}[K")) }
            isShown = false
            nextDrawing = .now + Self.firstDelay
        }
    }

    static func line(_ activity: String, done: Int, total: Int?, unit: String? = nil, seconds: Double) -> String {
        guard let total, total > 0 else { return "\(activity) \((done >> 20).grouped) MB" }
        let share = min(1, Double(done) / Double(total))
        let filled = Int(share * Double(barWidth))
        let bar = String(repeating: "█", count: filled) + String(repeating: "░", count: barWidth - filled)
        let left =
            share > 0.01 && seconds > 0.2 ? TimeSpan.seconds(Int((seconds * (1 - share) / share).rounded(.up))) : nil
        let rate = Double(done) / max(seconds, 0.001)
        let pace = unit.map { ", \(rate < 10 ? rate.fixed(1) : Int(rate).grouped) \($0)/s" } ?? ""
        return "\(activity) \(bar) \(Int(share * 100))%\(pace)" + (left.map { ", \($0.wording) left" } ?? "")
    }
}

/// Standard output, for when it may be the same terminal as the bar's.
final class ProgressClearingSink: ByteSink {
    private let sink: any ByteSink
    private let progress: ProgressBar?

    init(_ sink: any ByteSink, progress: ProgressBar?) {
        self.sink = sink
        self.progress = (sink as? File)?.isTerminal == true ? progress : nil
    }

    func write(_ bytes: ByteView) throws {
        progress?.clear()
        try sink.write(bytes)
    }
}
