import Foundation
import Testing
import WendTestSupport

struct AppStatisticsTests {
    @Test func aReviewHasTheFiguresOfTheCommand() throws {
        let workspace = try OpenApp.sample()
        let app = try OpenApp(in: workspace)
        let months = workspace.wend("stats", "./h.wend", "--by", "month", "--json").json["periods"] as? [OpenApp.Object]
        let year = try app.get("/app/review?period=2023")
        #expect(try year.list("parts").count == 12 && isSameJSON(year.list("parts")[4], months?[1]))
        let june = try app.get("/app/review?period=2023-06")
        #expect((june.json["before"] as? OpenApp.Object)?["last"] as? String == "2023-05-14")
        #expect(june.json["previous"] as? String == "2023-05" && june.json["next"] == nil)
        #expect(try app.get("/app/review?period=2023-W16").texts("parts", "period").first == "2023-04-17")
        #expect(try app.get("/app/review").texts("parts", "period") == ["2023"])
        for name in ["0001", "9999", "0001-W01", "9999-W52"] { _ = try app.get("/app/review?period=\(name)") }
        #expect(try app.send("GET", "/app/review?period=2023-13").status == .badRequest)
    }

    @Test func searchUnderstandsTimesAndModesBesideWords() throws {
        let app = try OpenApp(in: OpenApp.sample())
        func found(_ text: String) throws -> OpenApp.Reply { try app.get("/app/search?text=\(text)") }
        func dates(_ text: String) throws -> [String] { try found(text).texts("days", "date") }
        for text in ["9 june", "June 9", "9th of June", "9. Juni"] {
            #expect(try dates(text) == ["2023-06-09"], "\(text)")
        }
        #expect(try dates("may").count == 31)
        for text in ["castle 2023", "2023-04 castle", "castle in april 2023"] {
            #expect(try dates(text) == ["2023-04-22"] && found(text).texts("places", "title") == ["Castle gardens"])
        }
        #expect(try dates("castle 2022").isEmpty && found("castle 2022").list("places").isEmpty)
        #expect(try found("home may 2023").list("places").first?["days"] as? Int == 31)
        #expect(try dates("flights").first == "2023-06-02" && dates("flew may").isEmpty)

        let cycled = try found("cycling").list("days").compactMap { $0["distance"] as? Int }.reduce(0, +)
        let figures = try app.get("/app/review").json["figures"] as? OpenApp.Object
        let total = try #require((figures?["distances"] as? [String: Int])?["cycling"])
        #expect(abs(cycled - total) < 50)
    }

    @Test func aNameThatLooksLikeATimeOrAModeIsFound() throws {
        let workspace = try Workspace()
        let names = ["Bar 1900", "Bus station", "May Street"]
        let visits = names.enumerated().map { index, name in
            visitLine(
                "2024-01-0\(index + 1)T10:00", "2024-01-0\(index + 1)T11:00", (47 + Double(index) / 100, 2),
                #""name":"\#(name)""#)
        }
        try workspace.write(
            "in.jsonl", visits.joined() + moveLine("2024-01-03T11:00", "2024-01-03T11:20", #""mode":"bus""#))
        let app = try OpenApp(["in.jsonl"], in: workspace)
        for name in names { #expect(try app.get("/app/search?text=\(name)").texts("places", "title") == [name]) }
    }

    @Test func aPrivatePlaceCountsInNoView() throws {
        let workspace = try OpenApp.sample()
        workspace.wend("edit", "./h.wend", "--at", "2023-04-22 03:00", "--role", "private", "--radius", "30km")
        let app = try OpenApp(in: workspace)
        for target in ["/app/review?period=2023-04", "/app/on?day=04-21", "/app/towns", "/app/search?text=21 april"] {
            #expect(try !app.get(target).text.contains("Prague"), "\(target)")
            #expect(try app.get(target + (target.contains("?") ? "&" : "?") + "reveal=1").text.contains("Prague"))
        }
    }

    @Test func aTileTellsTheRegionOfEachPixel() throws {
        let tile = try OpenApp([], in: Workspace()).get("/app/region-tile?z=4&x=8&y=5")
        let runs = try #require(tile.json["runs"] as? [Int])
        let pixels = stride(from: 0, to: runs.count, by: 2).flatMap { repeatElement(runs[$0], count: runs[$0 + 1]) }
        try #require(pixels.count == 256 * 256)
        // These are the pixels of Munich and of the North Sea.
        #expect(
            tile.list("regions")[pixels[141 * 256 + 131] - 1] as? [String: String] == [
                "country": "DE", "name": "Bavaria",
            ])
        #expect(pixels[10 * 256 + 40] == 0)
    }
}
