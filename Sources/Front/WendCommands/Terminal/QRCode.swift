import CQREncode
import WendModel

/// A QR code, drawn with two rows of modules in each line of text.
struct QRCode {
    /// Light modules around the code, which scanners need.
    private static let margin = 4

    private let width: Int
    private let darkModules: [Bool]

    /// With the least error correction, which makes the smallest code. One on a screen cannot be damaged.
    init(_ text: String) throws {
        guard let code = QRcode_encodeString8bit(text, 0, QR_ECLEVEL_L) else {
            throw Diagnostic.usage("the address is too long for a QR code", remedy: "give a shorter --url")
        }
        defer { QRcode_free(code) }
        width = Int(code.pointee.width)
        darkModules = UnsafeBufferPointer(start: code.pointee.data, count: width * width).map { $0 & 1 == 1 }
    }

    /// The light modules are the ink. With `setsColours` that is white on black, whatever the terminal's own colours.
    func lines(setsColours: Bool) -> [String] {
        let span = -Self.margin..<width + Self.margin
        return stride(from: span.lowerBound, to: span.upperBound, by: 2).map { row in
            let blocks = span.map { column -> Character in
                switch (isDark(column, row), isDark(column, row + 1)) {
                case (false, false): "█"
                case (false, true): "▀"
                case (true, false): "▄"
                case (true, true): " "
                }
            }
            return setsColours ? "\u{1B}[97;40m\(String(blocks))\u{1B}[0m" : String(blocks)
        }
    }

    private func isDark(_ column: Int, _ row: Int) -> Bool {
        (0..<width).contains(column) && (0..<width).contains(row) && darkModules[row * width + column]
    }
}
