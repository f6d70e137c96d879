import WendFormatCore
import WendFormatSupport

// One folder for each format. The folders do not know each other, and this list is all that the rest of wend sees.

/// Every format of this module, one a line.
package let builtInFormats: [any Format] = [
    PlainJSON(),
    GoogleRecords(),
    GoogleSemantic(),
    GoogleAndroid(),
    GoogleIOS(),
    GoogleEdits(),
    GoogleSettings(),
    GoogleFit(),
    OwnTracks(),
    RecorderFile(),
    Overland(),
    GeoJSON(),
    WheredayJSON(),
    // Before the tables, so that one with a column of sentences stays a table.
    NMEA(),
    CSV.commas,
    CSV.tabs,
    Polarsteps(),
    Markdown(),
    GPX(),
    KML(),
    TCX(),
    FIT(),
    AppleHealth(),
    HomeAssistant(),
    Arc(),
    MovesStoryline(),
    Swarm(),
    Facebook(),
    Snapchat(),
    SamsungHealth(),
    FlightLog(),
    Uber(),
    JSONLines(),
    // Last, so that it wins the files that are attached to its archive.
    DawarichArchive(),
]
