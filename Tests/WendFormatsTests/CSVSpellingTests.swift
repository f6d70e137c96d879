import Testing
import WendTestSupport

/// One fix, as many programs and people would write it.
@Suite struct CSVSpellingTests {
    private static let fix = #"{"kind":"point","time":"2024-03-13T20:05:00.000Z","lat":-33.5,"lon":13.25"#

    private func read(_ text: String) throws -> Workspace.Run {
        try Workspace.convert(text, "--tz", "UTC", "--input-tz", "UTC", "--strict")
    }

    @Test(arguments: [
        "2024-03-13T20:05:00Z", "2024-03-13 20:05", "2024/03/13 20:05:00+00", "2024:03:13 20:05:00",
        "2024-3-13 8:05 pm",
        "13.03.2024 20:05", "13.03.24, 20:05 Uhr", "13/03/2024 20h05", "3/13/2024 8:05:00 PM",
        "3/13/24 8:05\u{202F}p.m.",
        "13-Mar-24 20:05", "March 13th, 2024 at 8:05 PM", "Wed, 13 Mar 2024 20:05:00 GMT",
        "Wed Mar 13 21:05:00 CET 2024",
        "Mittwoch, 13. März 2024 20:05", "mer. 13 mars 2024 à 20:05", "13 de marzo de 2024, 8:05 p. m.",
        "13.3.2024 20.05.00", "2024年3月13日 20:05", "20240313T200500Z", "20240313200500", "202403132005", "1710360300",
        "1710360300000", "1710360300000000", "1710360300,0", "1,710,360,300", "1.7103603e9", "45364.83681",
        "45364,8368055556", "'2024-03-13 20:05", "2024-03-13\u{A0}20:05",
    ])
    func times(spelling: String) throws {
        let line = try read("time;lat;lon\n\(spelling);-33.5;13.25\n").output
        #expect(line.replacing(#""offset":60,"#, with: "") == Self.fix + "}\n")
    }

    @Test(arguments: [
        "13:05", "120", "1.71036E+12", "31/02/2024 20:05", "2024-03-13 25:05", "2024-03-13 20:05 XYZ", "March 2024",
        "2024-03-13 20.5", "2024-03-13 14:05 AM",
    ])
    func whatIsNoTimeIsNotGuessed(spelling: String) throws {
        let run = try Workspace.convert("time;lat;lon\n2024-03-13T20:05Z;-33.5;13.25\n\(spelling);1;2\n")
        #expect(run.lines == [Self.fix + "}"])
        #expect(run.errors.contains("in:3") && run.errors.contains("bad time"))
    }

    @Test(arguments: [
        "-33,5;13,25", "(33.5);13.25", "33.5-;13.25", "−33.5;+13.25", "33.5S;13.25E", "S 33.5°;E 13.25°",
        "33°30′00″S;13°15′00″E", "33°30'S;13 15 0 E",
        "-33:30:00;13d15m0s", "\u{A0}-33.5\u{A0};'13.25", "3330.000S;01315.000E", "33,5 South;13,25 east",
        "\"-33.5\" ; \"13.25\"", "-3.35e1;=\"13.25\"",
    ])
    func positions(spelling: String) throws {
        #expect(try read("time;lat;lon\n1710360300;\(spelling)\n").output == Self.fix + "}\n")
    }

    @Test(arguments: [
        "3.946.166.166;13", "13.25E;33.5S", "33.5;13.25O", "33°75';13", "91;13", "33.5 km;13", "5 2.5.1;1",
    ])
    func whatIsNoPositionIsNotGuessed(spelling: String) throws {
        let run = try Workspace.convert("time;lat;lon\n1710360300;-33.5;13.25\n1710360400;\(spelling)\n")
        #expect(run.lines == [Self.fix + "}"])
        #expect(run.errors.contains("bad position"))
    }

    @Test(arguments: [
        "Time\tLatitude\tLongitude\r\n1710360300\t-33.5\t13.25\r\n",
        "sep=|\rwhen|y|x\r1710360300|-33.5|13.25\r",
        "\u{FEFF}\"TIME\",\"LAT\",\"LNG\"\n\"1710360300\",\"-33,5\",\"13,25\"",
        "My walk,,\n,,\n\ntime,lat,lon,\n1710360300,-33.5,13.25,\n,,\nTotal,-33.5,13.25\nExported by hand\n",
        "# time, lat, lon\n# a comment, with \"a quote\n1710360300, -33.5, 13.25\n# time, lat, lon\n",
        "Datum;Uhrzeit;Breitengrad;Längengrad\n13.03.2024;20:05;33,5 S;13,25 O\n",
        "Fecha;Hora;Latitud;Longitud\n13/03/2024;20.05.00;-33,5;13,25\n",
        "date,time,lat,lon\n45364,0.836805556,-33.5,13.25\n",
        "date,time,lat,lon\n2024-03-13 00:00:00,1899-12-30 20:05:00,-33.5,13.25\n",
        "year,month,day,hour,minute,lat,lon\n2024,3,13,20,5,-33.5,13.25\n",
        "timestampMs,latitudeE7,longitudeE7\n1710360300000,-335000000,132500000\n",
        "Time (Europe/Berlin),GPS Latitude [°],GPS Longitude [°]\n2024-03-13 21:05,-33.5,13.25\n",
        "time,timestamp,created_at,lat,lon\n0,1710360300,2025-01-01T00:00Z,-33.5,13.25\n",
        "time,timezone,coordinates\n2024-03-13 20:05,UTC,\"-33.5, 13.25\"\n",
        "WKT,time\n\"POINT (13.25 -33.5)\",2024/03/13 20:05:00+00\n",
        "date,Klokkeslett,stop_lat,stop_lon,ns\n2024-03-13,20:05,-33.5,13.25,9\n",
        "date,hour,minute,lat,lon,\n2024-03-13,20,5,-33.5,13.25,a remark\n",
        "date,time,lat,lon\n2024-03-13 20:05,00:00:07,-33.5,13.25\n",
        "Moment,lat,lon\n2024-03-13 20:05,-33.5,13.25\n",
        "INDEX,UTC DATE,UTC TIME,LOCAL DATE,LOCAL TIME,LATITUDE,N/S,LONGITUDE,E/W,\n"
            + "1,2024/03/13,20:05:00,2024/03/14,06:05:00,33.5,S,13.25,E,\n",
    ])
    func layouts(text: String) throws { #expect(try read(text).output == Self.fix + "}\n") }

    @Test(arguments: [
        "ele,speed\n1710360300,-33.5,13.25,1219.2,10",
        "Altitude (ft),Speed [km/h]\n1710360300,-33.5,13.25,\"4,000\",36",
        "alt_ft,speed_kmh\n1710360300,-33.5,13.25,4000,36", "height,speed\n1710360300,-33.5,13.25,1219.2 M,36 km/h",
        "Höhe in m,Geschwindigkeit\n1710360300,\"-33,5\",\"13,25\",\"1.219,2\",\"10,000\"",
        "alt,speed\nUTC,deg,deg,ft,km/h\n1710360300,-33.5,13.25,4\u{A0}000,36",
    ])
    func units(text: String) throws {
        #expect(try read("time,lat,lon," + text + "\n").output == Self.fix + #","altitude":1219.2,"speed":10}"# + "\n")
    }
}
