import Testing
import WendIO
import WendModel
import WendTestSupport

@testable import WendNetwork
@testable import WendUpload

/// Servers that refuse, stall or break.
struct FaultTests {
    static let falseAnswers: [(ServerKind, LoopbackServer.Response, String)] = [
        (.reitti, .reply(302, headers: ["Location: /login?next=s3cret-token"]), "redirects to a login page"),
        (.dawarich, .reply(200, "<!DOCTYPE html><title>Sign in</title>"), "perhaps a login page"),
        (.dawarich, .reply(200, #"{"result":"error"}"#), "not that of Dawarich"),
        (.dawarich, .reply(401), "the API key is wrong"),
        (.dawarich, .reply(401, #"{"error":"Account is inactive"}"#), #"(status 401: "Account is inactive")"#),
        (.dawarich, .reply(402), "unpaid"),
        (.geopulse, .reply(401, #"{"error":"unknown token s3cret-token"}"#), "the token is wrong (status 401)"),
        (.geopulse, .reply(404), "nothing takes points at /api/overland"),
        (.recorder, .reply(401), "another name or password"),
        (.recorder, .reply(413), "even one point is too large"),
        (.traccar, .reply(405), "the web port"),
    ]

    @Test(arguments: falseAnswers)
    func aFalseAnswerIsExplainedAndNotRecorded(kind: ServerKind, answer: LoopbackServer.Response, words: String) throws
    {
        let server = try StandIn(kind) { _, earlier in earlier == 0 ? .instead(answer) : nil }
        let workspace = try Workspace(points: walk(3))
        let run = workspace.upload(kind, to: server.http, "--yes", "--json")
        #expect(run.status == 1 && run.upload("remaining") == 3 && server.http.requests.count == 1)
        #expect(run.errors.contains(words), "\(run.errors)")
        #expect(!(run.output + run.errors).contains("s3cret"))
        #expect(workspace.upload(kind, to: server.http, "--yes").status == 0 && server.stored.count == 3)
    }

    @Test(arguments: [
        (ServerKind.recorder, "", "check --server"), (.recorder, #"{"_type":"cmd"}"#, "not that of the Recorder"),
        (.traccar, "\n<html>Traccar</html>", "5055"),
    ])
    func anOddSuccessIsUncertainWhereARepeatWouldBeStored(kind: ServerKind, body: String, words: String) throws {
        let server = try StandIn(kind) { _, earlier in earlier == 0 ? .after(.reply(200, body)) : nil }
        let workspace = try Workspace(points: walk(3))
        let run = workspace.upload(kind, to: server.http, "--yes", "--json")
        #expect(run.status == 1 && run.upload("uncertain") == 1 && run.upload("remaining") == 2)
        #expect(run.errors.contains(words) && run.errors.contains("--uncertain resend"), "\(run.errors)")
        workspace.upload(kind, to: server.http, "--yes")
        #expect(server.stored.map(\.seconds) == walk(3).seconds)
    }

    @Test func aRecorderThatEncryptsItsAnswerHasAccepted() throws {
        let server = try StandIn(.recorder) { _, _ in .after(.reply(200, #"{"_type":"encrypted","data":"AAAA"}"#)) }
        let rig = try Rig(.recorder, url: server.http.url)
        #expect(try [rig.send(walk(3)).accepted, rig.send(walk(3)).accepted] == [3, 0])
        #expect(server.stored.map(\.seconds) == walk(3).seconds)
    }

    @Test(arguments: [ServerKind.dawarich, .recorder])
    func aBusyServerIsGivenTime(kind: ServerKind) throws {
        let answers: [Int: LoopbackServer.Response] = [
            0: .reply(503), 1: .reply(500), 2: .reply(429, headers: ["Retry-After: 1800"]), 4: .reply(502),
        ]
        let server = try StandIn(kind) { _, earlier in answers[earlier].map(StandIn.Fault.instead) }
        let rig = try Rig(kind, url: server.http.url)
        #expect(try rig.send(walk(3), batchSize: 1).failure == nil)
        #expect(rig.waiter.waits == [1, 2, 1800, 1])
        #expect(server.stored.map(\.seconds) == walk(3).seconds)
    }

    @Test func aVeryLongWaitIsLeftToTheNextRun() throws {
        let server = try LoopbackServer { _, _ in .reply(429, headers: ["Retry-After: Fri, 01 Jan 2066 00:00:00 GMT"]) }
        let rig = try Rig(.dawarich, url: server.url)
        #expect(try rig.send(walk(1)).failure?.remedy?.hasSuffix("as it asks") == true)
        #expect(rig.waiter.waits.isEmpty)
    }

    @Test func retriesRunOut() throws {
        let rig = try Rig(.reitti, url: "https://reitti.example")
        let outcome = try rig.send(walk(1), through: ScriptedTransport { _ in .reply(500) })
        #expect(outcome.failure?.problem == "the token may not be attached to a device (status 500), after 6 attempts")
        #expect(rig.waiter.waits == [1, 2, 4, 8, 16])
    }

    @Test func batchesShrinkToAProxysLimit() throws {
        let server = try StandIn(.dawarich) { request, _ in request.body.count > 4000 ? .instead(.reply(413)) : nil }
        #expect(try Rig(.dawarich, url: server.http.url).send(walk(100)).accepted == 100)
        #expect(server.stored.map(\.seconds) == walk(100).seconds)
        #expect(server.http.requests.count { $0.body.count > 4000 } == 3)
    }

    @Test func aLostAnswerIsRetriedWhereThatIsSafe() throws {
        let server = try StandIn(.geopulse) { _, earlier in earlier == 1 ? .after(.hangUp) : nil }
        let rig = try Rig(.geopulse, url: server.http.url)
        #expect(try rig.send(walk(6), batchSize: 2).accepted == 6)
        #expect(server.stored.count == 6 && rig.waiter.waits == [1])
    }

    /// Left to itself, libcurl repeats a request when a reused connection closes.
    @Test(arguments: [LoopbackServer.Response.hangUp, .reply(504)])
    func aLostAnswerIsUncertainWhereARepeatWouldBeStored(answer: LoopbackServer.Response) throws {
        let server = try StandIn(.recorder) { _, earlier in earlier == 2 ? .after(answer) : nil }
        let rig = try Rig(.recorder, url: server.http.url)
        let first = try rig.send(walk(5))
        #expect(first.accepted == 2 && first.uncertain == 1)
        #expect(first.failure?.problem.contains("uncertain whether the point at 2024-03-01T08:02:00.000Z") == true)
        #expect(try rig.send(walk(5)).accepted == 2)
        #expect(server.stored.map(\.seconds) == walk(5).seconds)
    }

    @Test func aTimeoutIsUncertain() throws {
        let server = try LoopbackServer { _, _ in .silence }
        let outcome = try Rig(.traccar, url: server.url).send(walk(2), timeout: .seconds(1))
        #expect(outcome.uncertain == 1 && outcome.failure?.problem.hasPrefix("no answer within 1 s") == true)
    }

    @Test func aRefusedConnectionFailsAtOnceAndLeavesNoDoubt() throws {
        let server = try LoopbackServer(respond: nil)
        let rig = try Rig(.recorder, url: server.url)
        #expect(try rig.send(walk(2)).failure?.description.hasPrefix("\(server.url): cannot connect") == true)
        #expect(try rig.plan(walk(2)).count == 2 && rig.waiter.waits.isEmpty)
    }

    @Test func aServerThatRestartsIsWaitedFor() throws {
        let rig = try Rig(.traccar, url: "https://traccar.example:5055")
        let transport = ScriptedTransport {
            $0 == 1 ? .unsent(Diagnostic("cannot connect"), isTemporary: true) : .reply(200)
        }
        #expect(try rig.send(walk(2), through: transport).accepted == 2)
        #expect(rig.waiter.waits == [1] && transport.requests.count == 3)
    }

    @Test func aHugeReplyIsCut() throws {
        let server = try LoopbackServer { _, _ in .reply(200, "[\"" + String(repeating: "x", count: 3 << 20) + "\"]") }
        let rig = try Rig(.recorder, url: server.url)
        let delivery = try CurlTransport(to: rig.destination.address).send(
            rig.destination.server.request(for: walk(1)[...]))
        guard case .answered(let reply) = delivery else { throw Diagnostic("no answer: \(delivery)") }
        #expect(reply.body.count == Request.usualReplyLimit && rig.destination.server.confirms(reply))
    }

    /// What another process finds in the ledger during a request is what a kill at that instant would leave.
    @Test(arguments: [ServerKind.recorder, .dawarich])
    func theLedgerIsRightDuringEveryRequest(kind: ServerKind) throws {
        let rig = try Rig(kind, url: "https://timeline.example")
        var seen: [[Int]] = []
        let transport = ScriptedTransport { _ in
            let plan = try rig.plan(walk(3))
            seen.append([plan.alreadySent, plan.uncertain, plan.count])
            return .reply(200, kind == .recorder ? "[]" : #"{"result":"ok"}"#)
        }
        try rig.send(walk(3), through: transport, batchSize: 1)
        #expect(
            seen == (kind == .recorder ? [[0, 1, 2], [1, 1, 1], [2, 1, 0]] : [[0, 0, 3], [1, 0, 2], [2, 0, 1]]))
    }

    @Test(arguments: 0..<8)
    func noPointIsLostOrRepeatedWhateverFails(seed: Int) throws {
        var chance = Chance(seed: seed)
        let rig = try Rig(.traccar, url: "https://traccar.example")
        // Equal times, equal points and several days, on both sides of an interruption.
        let points = (0..<40).map { _ in
            Point(
                time: instant("2024-03-01T23:59:58Z") + .seconds(chance.pick([0, 1, 2, 90000])),
                position: position(52, Double(chance.number(1...3))))
        }.sorted { $0.time < $1.time }
        var stored: [String] = []
        for _ in 0..<points.count where stored.count < points.count {
            var statuses: [Int] = []
            let transport = ScriptedTransport { _ in
                statuses.append(chance.pick([200, 200, 200, 200, 200, 503, 400, 504]))
                return .reply(statuses[statuses.count - 1])
            }
            try rig.send(points, through: transport)
            stored += zip(transport.requests, statuses).filter { [200, 504].contains($1) }.map(\.0.text)
        }
        #expect(stored == points.map { rig.destination.server.request(for: [$0]).text })
    }
}
