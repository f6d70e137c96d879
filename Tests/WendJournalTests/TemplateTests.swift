import Testing
import WendIO
import WendModel
import WendTestSupport

@testable import WendJournal

private struct Shelf: Scope {
    var title = "A*B"
    var shelves: [Shelf] = []

    static let fields: [Field<Self>] = [
        .text("title", "") { $0.title }, .text("empty", "") { _ in nil }, .markup("link", "") { _ in "[[a|b]]" },
        .list("shelves", "") { $0.shelves }, .list("none", "") { _ in [ModeFields]() },
    ]
}

@Suite struct TemplateTests {
    private func render(_ source: String) throws -> String {
        let shelf = Shelf(shelves: [Shelf(title: "x"), Shelf(title: "y")])
        return String(decoding: try Template(source, path: "t.md").render(shelf), as: UTF8.self)
    }

    @Test(arguments: [
        ("{{title}} {{{ title }}} {{& title}}", #"A\*B A*B A*B"#),
        ("{{#shelves}}{{title}}{{^@last}}, {{/@last}}{{/shelves}}", "x, y"),
        ("a\n  {{#shelves}}  \n- {{title}}\n{{/shelves}}\n{{! two\nlines }}\nb", "a\n- x\n- y\nb"),
        ("{{#title}}<{{.}}>{{/title}}{{#empty}}no{{/empty}}{{^none}}!{{/none}}", #"<A\*B>!"#),
        ("{{shelves.title}}{{none.name}}", "x"),
        ("{{=<% %>=}}\n{{date}} <%link%>", "{{date}} [[a|b]]"),
        ("{{link}}\n| {{link}} |", "[[a|b]]\n| [[a\\|b]] |"),
    ])
    func renders(source: String, expected: String) throws {
        #expect(try render(source) == expected)
    }

    @Test(arguments: [
        ("\n{{#none}}\n{{nmae}}\n{{/none}}", "t.md:3: unknown field 'nmae'\n  try: did you mean name?"),
        ("{{^none}}{{name}}{{/none}}", "t.md:1: unknown field 'name'"),
        ("{{! a\nb }}\n{{#shelves}}", "t.md:3: the section 'shelves' is never closed"),
        ("{{! a\nb\n}}\n{{#shelves}}", "t.md:4: the section 'shelves' is never closed"),
        ("{{#shelves}}\n{{/title}}", "t.md:2: 'title' is closed, but the section 'shelves' of line 1 is still open"),
        ("{{title\n}}", "t.md:1: a tag has {{ but no }}"), ("{{shelves}}", "t.md:1: 'shelves' is a list"),
        ("{{title.size}}", "t.md:1: unknown field 'title.size'"), ("{{}}", "t.md:1: unknown field ''"),
        ("{{> other}}", "t.md:1: partials"),
        (String(repeating: "{{#title}}", count: 99), "t.md:1: sections are nested"),
    ])
    func aMistakeIsNamedWithItsLine(source: String, says: String) {
        #expect(#expect(throws: Diagnostic.self) { try render(source) }?.description.hasPrefix(says) == true)
    }

    @Test(arguments: [
        ("Gate #B4 [[x]]", ##"Gate \#B4 \[\[x\]\]"##), ("%% <!-- a -->", #"\%\% \<!-- a --\>"#),
        ("1. a::b ==c== $d$", #"1\. a:\:b =\=c=\= \$d\$"#), ("- a\r\n\tb &amp; c & 4.2", #"\- a b \&amp; c & 4.2"#),
        ("1. Floor", #"1\. Floor"#), ("a::b", #"a:\:b"#), (" a  b ", "a b"), ("4.2 km, 09:10", "4.2 km, 09:10"),
    ])
    func textStaysText(text: String, markdown: String) {
        #expect(text.asMarkdown == markdown)
    }

    @Test func everyListHasATableOfFields() throws {
        let reference = try Workspace().wend("templates", "--fields").output
        #expect(reference.contains("### Day") && reference.contains("List of: entry."))
        #expect(!reference.contains("List of: ?"), "a list holds something that has no table")
    }

    @Test func copiesAreTheRealFilesAndNeverReplaceEdits() throws {
        let workspace = try Workspace()
        try workspace.write("t/day.md", "Mine {{date}}")
        let run = workspace.wend("templates", "./t")
        #expect(run.status == 0 && run.errors.contains("Kept your t/day.md"))
        #expect(try workspace.read("t/day.md") == "Mine {{date}}")
        let folder = Workspace.repository("Templates/journal")
        #expect(try workspace.files(in: "t") == FileSystem.names(in: folder).sorted())
        for name in workspace.files(in: "t") where name != "day.md" {
            #expect(try Array(workspace.read("t/" + name).utf8) == FileSystem.contents(of: folder.appendingPath(name)))
        }
    }
}
