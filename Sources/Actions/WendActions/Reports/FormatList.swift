import WendFormatCore
import WendSyntax

/// The formats, and what each can hold.
package struct FormatList: JSONConvertible {
    private let formats: [any Format]

    package init(_ formats: [any Format]) { self.formats = formats }

    package var json: JSONValue { JSONValue(["formats": formats.map(json(of:))]) }

    private func json(of format: any Format) -> JSONValue {
        JSONValue([
            "name": format.name, "summary": format.summary, "read": format is any ReadableFormat,
            "write": format is any WritableFormat, "extension": (format as? any WritableFormat)?.fileExtension,
            "kinds": RecordKind.allCases.filter(format.capabilities.kinds.contains).map(\.plural),
            "fields": format.capabilities.fields.names,
        ])
    }
}
