import Testing
import WendKit
import WendTestSupport

@Suite struct FlightLogTests {
    private static let flighty = """
        Date,Airline,Flight,From,To,Canceled,Diverted To,Gate Departure (Scheduled),Gate Departure (Actual),\
        Gate Arrival (Scheduled),Gate Arrival (Actual),PNR,Seat\n
        """
    private static let flightradar =
        "\nDate,\"Flight number\",From,To,\"Dep time\",\"Arr time\",Duration,\"Seat number\"\n"
    private static let openFlights = "\u{FEFF}Date,From,To,Flight_Number,Airline,Distance,Duration,Seat\n"

    @Test(arguments: [
        (
            flighty
                + "2023-05-04,XX,1,LIS,HEL,false,,2023-05-04T08:00,2023-05-04T08:20,2023-05-04T14:40,2023-05-04T14:55,SECRET,77K",
            "04T07:20", "04T11:55"
        ),
        (
            flighty + "2023-05-04,XX,1,LIS,HEL,false,,2023-05-04T08:00,2023-05-04T10:00,2023-05-04T14:40,,SECRET,77K",
            "04T09:00", "04T13:40"
        ),
        (
            flighty
                + "2023-05-04,XX,1,LIS,HEL,false,ARN,2023-05-04T08:00,,2023-05-04T14:40,2023-05-04T13:30,SECRET,77K",
            "04T07:00", "04T11:30"
        ),
        (
            flightradar + "2023-05-04,XX1,Los Angeles (LAX/KLAX),Sydney (SYD/YSSY),22:30:00,06:25:00,14:55:00,77K",
            "05T05:30", "05T20:25"
        ),
        (
            flightradar + "2023-05-04,XX1,Tokyo (HND/RJTT),Honolulu (HNL/PHNL),00:30:00,13:00:00,07:30:00,77K",
            "03T15:30", "03T23:00"
        ),
        (
            flightradar + "2023-05-04,XX1,Berlin / Tegel (TXL/EDDT),Lisbon (LIS/LPPT),10:00:00,00:00:00,03:30:00,77K",
            "04T08:00", "04T11:30"
        ),
        (
            flightradar + "2023-05-04,XX1,Lisbon (LIS/LPPT),Helsinki (HEL/EFHK),00:00:00,06:40:00,04:40:00,77K",
            "03T23:00", "04T03:40"
        ),
        (openFlights + "2023-05-04 08:00:00,LIS,HEL,XX1,Some Air,2090,04:40,77K", "04T07:00", "04T11:40"),
    ])
    func aFlightIsInTheTimesOfItsAirports(log: String, start: String, end: String) throws {
        let conversion = try Conversion(log)
        let move = try #require(conversion.records.moves.first)
        #expect(move.start == instant("2023-05-\(start):00Z") && move.end == instant("2023-05-\(end):00Z"))
        #expect(move.mode == .flying && move.from != nil && move.to != nil && move.name?.hasPrefix("XX") == true)
        #expect(!["SECRET", "77K"].contains { (conversion.run.output + conversion.run.errors).contains($0) })
    }

    @Test func noTimeIsInvented() throws {
        for log in [
            Self.openFlights + "2023-05-04,LIS,HEL,XX1,,2090,04:40,",
            Self.openFlights + "2023-05-04 00:00,LIS,HEL,XX1,,2090,04:40,",
            Self.flightradar + "2023-05-04,XX1,(LIS/LPPT),(HEL/EFHK),00:00:00,00:00:00,04:40:00,",
        ] {
            let records = try Conversion(log).records
            let line = try #require(records.shapes.first?.positions)
            #expect(records.moves.isEmpty && line[0].isWithin(2000, of: position(38.775, -9.135)))
            #expect(line[1].isWithin(2000, of: position(60.317, 24.963)))
        }
    }

    @Test func whatWasNotFlownIsCounted() throws {
        let rows = [
            "2023-05-04,XX,1,LIS,HEL,false,,2023-05-04T08:00,,2023-05-04T14:40,,,",
            "2023-05-09,XX,2,HEL,LIS,true,,2023-05-09T08:00,,2023-05-09T11:00,,,",
            "2025-05-09,XX,2,HEL,LIS,false,,2025-05-09T08:00,,2025-05-09T11:00,,,",
            "2023-06-09,XX,3,HEL,QQQ,false,,2023-06-09T08:00,,2023-06-09T11:00,,,",
        ]
        let conversion = try Conversion(Self.flighty + rows.joined(separator: "\n"))
        #expect(conversion.records.moves.count == 1 && conversion.says("no airport with the code QQQ"))
        #expect(try conversion.ignored() == ["cancelled-flight": 1, "planned-flight": 1])
    }
}
