import WendFormatCore
import WendIO
import WendSyntax

extension FixSource {
    /// The same as `init?(_:)`, but the usual words cost no string, since every point of a file may have one.
    @inlinable @inline(__always) package init?(word: ByteView) {
        switch word {
        case "GPS", "gps": self = .gps
        case "WIFI", "wifi": self = .wifi
        case "CELL", "cell": self = .cell
        case "network": self = .network
        case "fused": self = .fused
        case "UNKNOWN", "": return nil
        default: self.init(rareWord: word)
        }
    }

    @usableFromInline init?(rareWord: ByteView) { self.init(rareWord.part(upTo: 20).string) }
}
