import Testing
import WendFormatSupport
import WendTestSupport

@Suite struct MarkdownTests {
    @Test func wheredaysTablesTakeTheirDateFromTheHeading() throws {
        let text = """
            # Whereday Complete Export
            # Visits
            ## Samstag, 8. März 2025

            | Arrived | Departed | Duration | Lat | Lon | Location | Notes | Status |
            |------|------|------|------|------|------|------|------|
            | 11:20\u{202F}PM | 12:05 AM | 24h 45m | 46.051200 | 14.506100 | Otter \\| Bar | - | Confirmed |

            # Location Points
            ## Sunday, March 9, 2025

            | Time | Lat | Lon | Speed | Altitude | Accuracy | Outlier |
            |------|------|------|------|------|------|------|
            | 09:15:30 | 46.05 | 14.5 | 1.4 m/s | 295.0 m | 0.0 m | yes |

            ## 10. Unbekannt 2025

            | Time | Lat | Lon |
            |---|---|---|
            | 09:15:30 | 46.05 | 14.5 |
            """
        let run = try Workspace.convert(text, "--input-tz", "local")
        #expect(
            run.lines == [
                #"{"kind":"visit","start":"2025-03-08T22:20:00.000Z","end":"2025-03-09T23:05:00.000Z","lat":46.0512,"lon":14.5061,"name":"Otter | Bar","confirmed":true}"#,
                #"{"kind":"point","time":"2025-03-09T08:15:30.000Z","lat":46.05,"lon":14.5,"altitude":295,"speed":1.4,"outlier":true}"#,
            ])
        #expect(run.errors.contains("in:20"))
    }

    @Test func olderExportsListEachVisit() throws {
        let text = """
            # iso.me Export

            ## Saturday, March 8, 2025

            ### Otter Bakery
            - **Arrived:** 10:20 AM
            - **Departed:** 11:05 AM
            - **Coordinates:** 46.0512, 14.5061
            > Closed
            """
        #expect(try Workspace.convert(text).errors.contains("--input-tz"))
        #expect(
            try Workspace.convert(text, "--input-tz", "UTC").lines == [
                #"{"kind":"visit","start":"2025-03-08T10:20:00.000Z","end":"2025-03-08T11:05:00.000Z","lat":46.0512,"lon":14.5061,"name":"Otter Bakery","notes":"Closed"}"#
            ])
    }

    @Test func anOutingIsAMove() throws {
        let text = """
            ---
            type: "outing"
            app: "iso.me"
            title: "To the \\"lake\\""
            start: "2025-03-08T09:00:00.000Z"
            end: "2025-03-08T10:00:00.000Z"
            distance_meters: 4200.5
            ---
            """
        #expect(
            try Workspace.convert(text).lines == [
                #"{"kind":"move","start":"2025-03-08T09:00:00.000Z","end":"2025-03-08T10:00:00.000Z","distance":4200.5,"name":"To the \"lake\""}"#
            ])
    }

    @Test func daysAreLocalAndTextStaysText() throws {
        let visit = #"""
            {"kind":"visit","start":"2024-03-30T23:30:00Z","end":"2024-03-31T07:00:00Z","lat":52.5,"lon":13.4,"name":"[[a]] | <b>\n#c"}
            """#
        let run = try Workspace().wend("convert", "-", "--to", "md", input: visit)
        #expect(
            run.output == ##"""
                # Location history

                ## Sunday, 31 March 2024

                ### Visits

                | Arrived | Departed | Duration | Name | Address | Notes | Lat | Lon | UTC offset |
                |---|---|---|---|---|---|---|---|---|
                | 00:30:00 | 2024-03-31 09:00:00 +02:00 | 7 h 30 min | \[\[a\]\] \| \<b\><br>\#c |  |  | 52.5 | 13.4 | +01:00 |

                """##)
        #expect(try Workspace.convert(run.output).output == Workspace.convert(visit).output)
    }
}
