import Testing
import WendTestSupport

@testable import WendNetwork

struct SystemCertificatesTests {
    @Test func theFirstFileWithContentIsTaken() throws {
        let workspace = try Workspace()
        let unusable = [workspace.path("absent.pem"), try workspace.write("empty.pem", ""), workspace.path("")]
        let usable = [try workspace.write("first.pem", "a"), try workspace.write("second.pem", "b")]
        #expect(SystemCertificates.find(among: unusable + usable) == usable[0])
        #expect(SystemCertificates.find(among: unusable) == nil)
    }
}
