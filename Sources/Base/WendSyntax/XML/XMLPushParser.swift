import CLibXML
import WendIO

/// libxml2's push parser, for one document in UTF-8 without its declaration. It loads nothing and prints nothing.
package final class XMLPushParser {
    /// How many elements are open.
    package private(set) var depth = 0
    /// Whether the outermost element has ended.
    package private(set) var isComplete = false
    /// The bytes that wait for the end of a tag, comment or text.
    package private(set) var pendingCount = 0
    /// The first fault, with its offset in the bytes that were fed last.
    package private(set) var fault: SyntaxFault?
    /// Whether the last byte ended a tag, so that whole elements can be left out here without the parser noticing.
    package private(set) var isBehindTag = false

    private var context: xmlParserCtxtPtr?
    private var tape = XMLTape()
    private let copies = ByteBuffer()
    private var fedCount = 0
    private var isInTag = false

    /// libxml2 takes quadratic time over the attributes of one tag.
    private static let tagLimit = 1 << 16
    /// Of a comment or a CDATA section; just below libxml2's own.
    private static let pendingLimit = 8 << 20
    private static let initialisation: Void = xmlInitParser()

    package init() {
        Self.initialisation
        var handler = Self.handler
        context = xmlCreatePushParserCtxt(&handler, Unmanaged.passUnretained(self).toOpaque(), nil, 0, nil)
        xmlCtxtUseOptions(context, Int32(XML_PARSE_NONET.rawValue))
        // With this behind it, libxml2 makes no guess at the encoding.
        push(ByteView("<?xml version=\"1.0\"?>"))
    }

    deinit {
        // It makes a document of its own to hold declarations.
        xmlFreeDoc(context?.pointee.myDoc)
        xmlFreeParserCtxt(context)
    }

    /// Replaces `output` with the tokens that `bytes` complete, up to any fault.
    package func feed(_ bytes: ByteView, into output: inout XMLTape) {
        swap(&tape, &output)
        defer { swap(&tape, &output) }
        tape.tokens.removeAll(keepingCapacity: true)
        copies.removeAll()
        push(bytes)
        tape.bytes = copies.view
        isBehindTag = fault == nil && pendingCount == 0 && tape.tokens.last.map { $0.kind != .text } == true
        if fault == nil { fault = faultInPendingPart(of: bytes) }
    }

    private func faultInPendingPart(of bytes: ByteView) -> SyntaxFault? {
        if case let start = bytes.count - pendingCount, start >= 0 {
            isInTag = bytes.byte(at: start) == ascii("<") && bytes.byte(at: start + 1) > ascii("?")
        }
        guard pendingCount > (isInTag ? Self.tagLimit : Self.pendingLimit) else { return nil }
        return SyntaxFault(offset: 0, problem: "the XML is broken: a tag, quote or comment is never closed")
    }

    private func push(_ bytes: ByteView) {
        let characters = UnsafeRawPointer(bytes.base).assumingMemoryBound(to: CChar.self)
        if xmlParseChunk(context, characters, Int32(bytes.count), 0) != 0, context?.pointee.wellFormed != 1 {
            fail("the XML is broken")
        }
        fedCount += bytes.count
        pendingCount = fedCount - wend_xml_position(context)
    }

    private func fail(_ problem: String) {
        if fault == nil { fault = SyntaxFault(offset: max(0, wend_xml_position(context) - fedCount), problem: problem) }
    }

    private func refuse(_ problem: String) {
        fail(problem)
        xmlStopParser(context)
    }

    private func add(_ kind: XMLTape.Kind, _ bytes: ByteView) {
        guard fault == nil else { return }
        tape.append(kind, copies.count..<copies.count + bytes.count)
        copies.append(bytes)
    }

    private typealias Strings = UnsafeBufferPointer<UnsafePointer<xmlChar>?>

    /// A namespace is a prefix and a name. An attribute is a name, a prefix, a namespace, and its value's two ends.
    private func open(_ name: ByteView, namespaces: Strings, attributes: Strings) {
        depth += 1
        guard depth <= Limits.nesting else { return refuse("elements are nested more than \(Limits.nesting) deep") }
        add(.start, name)
        for index in stride(from: 0, to: namespaces.count, by: 2) {
            add(.attribute, ByteView("xmlns"))
            add(.value, ByteView(terminated: namespaces[index + 1]))
        }
        for index in stride(from: 0, to: attributes.count, by: 5) {
            guard let start = attributes[index + 3], let end = attributes[index + 4] else { continue }
            add(.attribute, ByteView(terminated: attributes[index]))
            add(.value, ByteView(base: start, count: end - start))
        }
    }

    private func close() {
        depth -= 1
        isComplete = depth == 0
        add(.end, ByteView(""))
    }

    /// Without handlers that resolve entities or fetch a DTD, libxml2 does neither.
    private static var handler: xmlSAXHandler {
        var handler = xmlSAXHandler()
        handler.initialized = XML_SAX2_MAGIC
        handler.startElementNs = { owner, name, _, _, namespaceCount, namespaces, attributeCount, _, attributes in
            parser(owner)?.open(
                ByteView(terminated: name), namespaces: Strings(start: namespaces, count: Int(namespaceCount) * 2),
                attributes: Strings(start: attributes, count: Int(attributeCount) * 5))
        }
        handler.endElementNs = { owner, _, _, _ in parser(owner)?.close() }
        handler.characters = { owner, text, count in
            if let text { parser(owner)?.add(.text, ByteView(base: text, count: Int(count))) }
        }
        handler.ignorableWhitespace = handler.characters
        handler.cdataBlock = handler.characters
        handler.entityDecl = { owner, _, _, _, _, _ in
            parser(owner)?.refuse("the XML declares entities, which wend never expands")
        }
        handler.attributeDecl = { owner, _, _, _, _, _, choices in
            xmlFreeEnumeration(choices)
            parser(owner)?.refuse("the XML declares default attributes, which wend never applies")
        }
        handler.serror = { owner, error in
            if let problem = error?.pointee.problem { parser(owner)?.fail("the XML is broken: \(problem)") }
        }
        return handler
    }
}

private func parser(_ owner: UnsafeMutableRawPointer?) -> XMLPushParser? {
    owner.map { Unmanaged<XMLPushParser>.fromOpaque($0).takeUnretainedValue() }
}

extension ByteView {
    fileprivate init(terminated text: UnsafePointer<xmlChar>?) {
        self = text.map { ByteView(base: $0, count: Int(xmlStrlen($0))) } ?? ByteView("")
    }
}

extension xmlError {
    /// Nil for what does not change the meaning, such as an undeclared prefix. libxml2's own messages may quote the
    /// file, and count only the lines that it was shown.
    fileprivate var problem: String? {
        let cause = xmlParserErrors(UInt32(clamping: code))
        let isHarmless = level == XML_ERR_WARNING || domain == XML_FROM_NAMESPACE.rawValue
        guard !isHarmless || cause == XML_WAR_UNDECLARED_ENTITY else { return nil }
        let names = [str1, str2].map { $0.map { String(String(cString: $0).prefix(40)) } ?? "" }
        switch cause {
        case XML_ERR_TAG_NAME_MISMATCH: return "<\(names[0])> is closed by </\(names[1])>"
        case XML_ERR_UNDECLARED_ENTITY, XML_WAR_UNDECLARED_ENTITY: return "&\(names[0]); is not an entity of XML"
        case XML_ERR_NAME_REQUIRED, XML_ERR_ENTITYREF_SEMICOL_MISSING:
            return "a name is missing, or a < in text is not written as &lt;"
        case XML_ERR_INVALID_CHAR: return "it holds a control character"
        case XML_ERR_ATTRIBUTE_REDEFINED: return "an attribute is given twice"
        case XML_ERR_ATTRIBUTE_NOT_STARTED, XML_ERR_ATTRIBUTE_NOT_FINISHED, XML_ERR_ATTRIBUTE_WITHOUT_VALUE,
            XML_ERR_LT_IN_ATTRIBUTE:
            return "an attribute lacks its value or a quote"
        case XML_ERR_GT_REQUIRED, XML_ERR_SPACE_REQUIRED: return "a tag lacks a space or its >"
        case XML_ERR_DOCUMENT_EMPTY, XML_ERR_DOCUMENT_END: return "there is text outside the outermost element"
        case XML_ERR_RESERVED_XML_NAME: return "a new document starts before this one has ended"
        case XML_ERR_HYPHEN_IN_COMMENT, XML_ERR_COMMENT_NOT_FINISHED: return "a comment holds -- or is never closed"
        case XML_ERR_INTERNAL_ERROR: return "there is markup that does not belong here"
        default: return "it is not well formed (libxml2 error \(code))"
        }
    }
}
