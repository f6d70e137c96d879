import WendJournal

struct CopyTemplates: Command {
    static let page = CommandPage(
        name: "templates", usage: "FOLDER", summary: "Copy the journal's templates out, to edit them",
        details: "A file that is already there is never replaced.",
        examples: [
            "Copy them": "wend templates my-templates",
            "Use the edited copies": "wend journal takeout.zip -o ~/Vault --templates my-templates",
        ])

    private var folder: String?
    private var listsFields = false

    static var options: [OptionGroup<Self>] {
        [
            OptionGroup(
                "Options",
                [
                    Option("output", short: "o", .path("FOLDER"), help: "The same as FOLDER.") { $0.folder = $1 },
                    .flag("fields", help: "List every field that a template can use.") { $0.listsFields = true },
                ])
        ]
    }

    func run(_ operands: [String], in console: Console) throws {
        if listsFields { return try console.print(FieldReference.markdown) }
        let folders = operands + (folder.map { [$0] } ?? [])
        guard folders.count == 1, !folders[0].isEmpty else { throw Self.usageError("name one folder") }
        let (created, kept) = try BuiltInTemplate.copy(to: folders[0])
        console.tell(
            kept.map { "Kept your \($0); delete it to get the built-in one." } + [
                "Copied \(created.count.counted("template")) to \(folders[0]).",
                "Use them with: wend journal INPUT... -o VAULT --templates \(folders[0].asShellWord)",
            ])
    }
}
