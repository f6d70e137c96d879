import Foundation
import Testing
import WendHTTP
import WendIO
import WendTestSupport
import WendTimeline

/// `wend open` as a process, through its socket.
@Suite(.serialized) struct OpenCommandTests {
    private let workspace: Workspace

    init() throws { workspace = try EditedArchive().workspace }

    private func start(_ options: String, after setup: String = "true") throws -> (RunningCommand, Client) {
        let command = try RunningCommand(
            "open h.wend \(options) >address", in: workspace, after: "mkdir tmp && export TMPDIR=tmp && \(setup)")
        try command.wait { (try? workspace.read("address"))?.hasSuffix("\n") == true }
        let address = try #require(
            workspace.read("address").wholeMatch(of: /http:\/\/127\.0\.0\.1:(\d+)\/\?key=(\w+)\n/))
        return (command, Client(port: try #require(UInt16(address.1)), key: String(address.2)))
    }

    @Test(arguments: [SIGINT, SIGTERM]) func itServesUntilASignalAndLeavesNothing(signal: Int32) throws {
        let (command, client) = try start("--no-browser")
        #expect(try client.ask("GET /api/timeline?at=2024-01-01+01%3A00").contains(#""title":"Home""#))
        #expect(try client.ask("GET /app/export?format=gpx&since=2024-01-01&until=2024-01-01").hasSuffix("</gpx>\n"))
        let rows = (0..<100_000).map { "\(1_709_251_200 + $0),46,7\n" }
        #expect(
            try client.ask("POST /app/import/file?name=a.csv", body: "time,lat,lon\n" + rows.joined()).hasSuffix("{}"))
        #expect(try client.ask("POST /app/import/preview", body: "{}").contains(#""kept":{"points":100000"#))
        command.send(signal)
        #expect(try command.waitForEnd() == .signal(signal))
        #expect(workspace.files() == ["address", "errors", "h.wend"])
    }

    @Test func badRequestsDoNotStopIt() throws {
        let (command, client) = try start("--no-browser")
        let cut = client.head("POST /app/import/file?name=cut.csv", length: 1000) + "time,lat,lon\n1709251200,46,7\n"
        for text in ["", "\0\u{1}nonsense\r\n\r\n", "GET /%00%zz?%ff=%00&&= HTTP/1.1\r\n\r\n", cut] {
            _ = try client.send(text)
        }
        #expect(try client.ask("POST /app/import/preview", body: "{}").contains("no file waits"))
        #expect(
            try client.ask("POST /api/edits", body: String(repeating: " ", count: 3 << 20)).hasPrefix("HTTP/1.1 413"))
        #expect(try client.ask("GET /api/places").contains(" 200 "))
        withExtendedLifetime(command) {}
    }

    @Test func theBrowserIsGivenAnotherKey() throws {
        for name in ["xdg-open", "open"] {
            try workspace.write("bin/\(name)", "#!/bin/sh\necho \"$1\" >opened\nexit 3\n")
        }
        let (command, client) = try start("", after: "chmod +x bin/* && export PATH=\"$PWD/bin\"")
        try command.wait { (try? workspace.read("errors"))?.contains("open the address yourself") == true }
        let key = try #require(workspace.read("opened").firstMatch(of: /key=(\w+)/)).1
        #expect(key != client.key)
        #expect(
            try client.send("GET /?key=\(key) HTTP/1.0\r\nHost: 127.0.0.1:\(client.port)\r\n\r\n").contains(
                "/#key=\(client.key)"))
    }

    #if os(Linux)
        @Test(arguments: [0, 1]) func underWSLWindowsIsAskedFirst(status: Int) throws {
            try workspace.write("bin/powershell.exe", "#!/bin/sh\necho \"$*\" >>opened\nexit \(status)\n")
            try workspace.write("bin/xdg-open", "#!/bin/sh\necho xdg >>opened\n")
            let (command, client) = try start(
                "--streets-from h.wend",
                after: "chmod +x bin/* && export PATH=\"$PWD/bin\" WSL_INTEROP=/run/WSL/1_interop")
            try command.wait { (try? workspace.read("opened"))?.count { $0 == "\n" } == status + 1 }
            let line = try #require(
                workspace.read("opened").wholeMatch(
                    of: /-NoProfile \/c start http:..127.0.0.1:(\d+).\?key=\w+\n(xdg\n)?/))
            #expect(UInt16(line.1) == client.port && (line.2 != nil) == (status == 1))
        }
    #endif

    @Test func whatCannotBeServedIsRefusedAtOnce() throws {
        let taken = try ListeningSocket(port: 0)
        let refusals = [
            (["--port", "\(taken.port)"], "choose another port"), (["--port", "65536"], "0 to 65535"),
            (["./missing.wend"], "cannot open"), (["-"], "only once"),
            (["--tiles", "./h.wend"], "not an MBTiles file"),
        ]
        for (arguments, says) in refusals {
            let run = workspace.wend(["open", "--no-browser"] + arguments)
            #expect(run.status != 0 && run.output.isEmpty && run.errors.contains(says), "\(run.errors)")
        }
        withExtendedLifetime(taken) {}
    }
}

/// Sends text to a server that a test has started, and gives all that comes back.
private struct Client {
    let port: UInt16
    let key: String

    func head(_ line: String, length: Int) -> String {
        "\(line) HTTP/1.1\r\nHost: 127.0.0.1:\(port)\r\nAuthorization: Bearer \(key)\r\nConnection: close\r\n"
            + "Content-Length: \(length)\r\n\r\n"
    }

    func ask(_ line: String, body: String = "") throws -> String {
        try send(head(line, length: body.utf8.count) + body)
    }

    func send(_ text: String) throws -> String {
        let connection = try LoopbackConnection(port: port)
        try connection.send(text)
        connection.endSending()
        return connection.readToEnd()
    }
}
