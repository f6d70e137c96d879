// Source imports this module in place of Foundation. On Linux the whole of Foundation brings 40 MB of locale data into
// the binary, and wend uses none of it. On Apple's systems Foundation is part of the system, and costs nothing.
#if canImport(FoundationEssentials)
    @_exported import FoundationEssentials
    @_exported import Glibc
#else
    @_exported import Foundation
#endif
