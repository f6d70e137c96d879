import WendActions
import WendCleaning
import WendModel
import WendSyntax

extension Routes {
    /// Corrections and imports.
    static func changes(of session: HistorySession, keeper: any OutputKeeper) -> [String: Route] {
        let done = JSONValue([:])
        return [
            "/api/edits": .post { try edit($0, in: session) },
            "/app/remember": .post { try session.remember($0.body.file(), named: $0.query.text("name")) },
            "/app/changes": .get { try session.changes(revealing: $0.revealsPrivatePlaces) },
            "/app/archive": .post {
                let path = try session.makeArchive(at: $0.members(among: ["path"]).text("path"))
                keeper.remember(madeArchive: path)
                return JSONValue(["archive": path])
            },
            "/app/import/file": .post(takesAnySize: true) { request in
                try session.addToImport(request.body.file(), named: request.query.text("name"))
                return done
            },
            "/app/import/preview": .post { try session.previewImport(rules: rules(in: $0)) },
            "/app/import/confirm": .post { request in
                let newArchive = try request.members(among: ["archive"]).optional("archive") { $0 }
                let reply = try session.confirmImport(newArchive: newArchive)
                if let newArchive { keeper.remember(madeArchive: try newArchive.asTypedPath()) }
                return reply
            },
            "/app/import/cancel": .post { _ in
                session.cancelImport()
                return done
            },
            "/app/import/undo": .post { request in
                let members = try request.members(among: ["id", "time"])
                return try session.undoImport(members.number("id"), madeAt: members.optionalInstant("time"))
            },
        ]
    }

    /// The body has the options of `wend edit` as its keys. The page adds three: `point`, the position of a point to
    /// drop; `place`, the key of a stay's place; and `ask`, which makes an edit of many entries a 409 with the question.
    private static func edit(_ request: RouteRequest, in session: HistorySession) throws -> any JSONConvertible {
        let members = try request.members(
            among: EditRequest.Key.allCases.map(\.rawValue) + ["revert", "dry-run", "point", "place", "ask"])
        let isDryRun = try members.flag("dry-run")
        var edit = EditRequest()
        for key in EditRequest.Key.allCases {
            if !key.isFlag {
                try members.optional(key.rawValue) { try edit.set(key, to: $0) }
            } else if try members.flag(key.rawValue) {
                try edit.set(key, to: "")
            }
        }
        edit.pointPosition = try members.optional("point") { try LooseDegrees.typedPosition($0) }
        try members.optional("place") { edit.knownPlace = $0 }
        guard let id = try members.optional("revert", { try $0.asCount() }) else {
            return try session.edit(edit, revealing: request.revealsPrivatePlaces, isDryRun: isDryRun) { question in
                if try members.flag("ask") { throw Refusal(status: .conflict, problem: Diagnostic(question)) }
            }
        }
        guard edit.isEmpty else { throw Diagnostic.usage("revert goes with no other change") }
        return try session.revert(id, revealing: request.revealsPrivatePlaces, isDryRun: isDryRun)
    }

    /// In seconds and metres. One that is left out is the default.
    private static func rules(in request: RouteRequest) throws -> DuplicateRules {
        let limits = try request.members(
            among: ["point_time", "point_distance", "visit_arrival", "visit_departure", "visit_distance"])
        func seconds(_ number: String) throws -> TimeSpan { try (number + "s").asDuration() }
        var rules = DuplicateRules()
        rules.pointTime = try limits.optional("point_time", seconds)
        try limits.optional("point_distance") { rules.pointDistance = try metres($0) }
        try limits.optional("visit_arrival") { rules.visitArrival = try seconds($0) }
        try limits.optional("visit_departure") { rules.visitDeparture = try seconds($0) }
        try limits.optional("visit_distance") { rules.visitDistance = try metres($0) }
        return rules
    }
}
