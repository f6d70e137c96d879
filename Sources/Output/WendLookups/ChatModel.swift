import WendModel
import WendNetwork
import WendPlaces
import WendPlatform
import WendSyntax
import WendTimeline

/// A language model behind OpenAI's chat route, as llama.cpp and Ollama serve it.
package struct ChatModel: LanguageModel {
    private struct Completion: Decodable {
        struct Choice: Decodable { let message: Message }
        struct Message: Decodable { let content: String? }

        let choices: [Choice]
    }

    private struct Answer: Decodable {
        let title: String?
        let role: String?
    }

    private static let route = "/chat/completions"
    private static let addressHint = "the server's OpenAI address, which usually ends in /v1, and a model that it has"
    /// Room for a model that reasons first. It also ends one that never stops.
    private static let mostTokens = 1024
    /// The first try has temperature 0, so that a run can be repeated.
    private static let secondTryTemperature = 0.7

    private let name: String
    private let client: LookupClient

    package init(named name: String, client: LookupClient) {
        self.name = name
        self.client = client
    }

    /// People paste the whole route.
    package static func base(of address: ServerAddress) -> ServerAddress { address.without(route: route) }

    package func answer(_ question: ModelQuestion) throws -> String? {
        let request = Request(target: Self.route, headers: ["Content-Type: application/json"])
        json(of: question).write(to: request.body)
        let body = try client.body(of: request, addressHint: Self.addressHint)
        guard let completion = try? JSONDecoder().decode(Completion.self, from: Data(body)) else {
            throw Diagnostic(
                "its answer is not a chat completion", path: client.address.url, remedy: "give \(Self.addressHint)")
        }
        let content = completion.choices.first?.message.content ?? ""
        let answer = try? JSONDecoder().decode(Answer.self, from: Data(content.utf8))
        return question.key == .title ? answer?.title : answer?.role
    }

    private func json(of question: ModelQuestion) -> JSONValue {
        let key = question.key.rawValue
        let value = JSONValue(["type": "string", "enum": question.choices, "maxLength": question.longestAnswer])
        let schema = JSONValue([
            "type": "object", "properties": JSONValue.object([(key, value)]), "required": [key],
            "additionalProperties": false,
        ])
        return JSONValue([
            "model": name,
            "messages": [
                JSONValue(["role": "system", "content": question.instructions]),
                JSONValue(["role": "user", "content": question.prompt]),
            ],
            "temperature": question.isSecondTry ? Self.secondTryTemperature : 0, "max_tokens": Self.mostTokens,
            "stream": false,
            "response_format": JSONValue([
                "type": "json_schema", "json_schema": JSONValue(["name": key, "strict": true, "schema": schema]),
            ]),
        ])
    }
}
