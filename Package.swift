// swift-tools-version: 6.2
import PackageDescription

// docs/architecture.md says what each target is for.

/// All that each target uses, also through others. A target must name all of it, since the package manager does not
/// rebuild it when only an indirect dependency changes.
nonisolated(unsafe) var used: [String: Set<String>] = [:]

func withIndirect(_ names: [String]) -> Set<String> { names.reduce(Set(names)) { $0.union(used[$1] ?? []) } }

func dependencies(_ names: Set<String>) -> [Target.Dependency] {
    names.sorted().map { name in
        // Apple's SDKs lack libexif, and only a Mac has a package manager that supplies it.
        .target(name: name, condition: name == "WendPhotos" ? .when(platforms: [.linux, .macOS]) : nil)
    }
}

/// A Swift target in `Sources/`. It `uses` targets that stand above it, and `links` C targets.
func target(
    _ path: String, uses: [String] = [], links: [String] = [], onLinux: [String] = [],
    linkerSettings: [LinkerSetting] = []
) -> Target {
    let name = String(path.split(separator: "/")[1])
    used[name] = withIndirect(uses)
    let system =
        links.map { Target.Dependency.target(name: $0) }
        + onLinux.map { .target(name: $0, condition: .when(platforms: [.linux])) }
    return .target(
        name: name, dependencies: dependencies(withIndirect(uses)) + system, path: "Sources/" + path,
        linkerSettings: linkerSettings)
}

func cTarget(_ name: String, exclude: [String] = []) -> Target {
    .target(name: name, path: "Sources/System/" + name, exclude: exclude)
}

func systemLibrary(_ name: String, pkgConfig: String? = nil, apt: [String], brew: [String] = []) -> Target {
    .systemLibrary(
        name: name, path: "Sources/System/" + name, pkgConfig: pkgConfig, providers: [.apt(apt), .brew(brew)])
}

func tests(_ name: String, uses: [String] = ["WendTestSupport"], hasFixtures: Bool = false) -> Target {
    .testTarget(name: name, dependencies: dependencies(withIndirect(uses)), exclude: hasFixtures ? ["Fixtures"] : [])
}

let swiftTargets = [
    target("Base/WendPlatform", onLinux: ["CUTF8Proc"]),
    target("Base/WendModel", uses: ["WendPlatform"]),
    target("Base/WendGeometry", uses: ["WendModel"]),
    target(
        "Base/WendIO", uses: ["WendModel"], links: ["CWendSystem", "CArchive"], onLinux: ["CISAL"],
        linkerSettings: [.linkedLibrary("iconv", .when(platforms: [.macOS, .iOS]))]),
    target("Base/WendSyntax", uses: ["WendIO"], links: ["CWendSystem", "CLibXML"]),

    target("Records/WendFormatCore", uses: ["WendSyntax"]),
    target("Records/WendFormatSupport", uses: ["WendFormatCore"]),
    target("Records/WendFormats", uses: ["WendFormatSupport"]),
    target("Records/WendPhotos", uses: ["WendFormatSupport"], links: ["CExif"]),
    target("Records/WendStore", uses: ["WendFormatCore"], links: ["CSQLite"], onLinux: ["CNettle"]),
    target("Records/WendCleaning", uses: ["WendGeometry", "WendIO"]),
    target("Records/WendReading", uses: ["WendCleaning", "WendFormatSupport"]),

    target("Story/WendAtlas", uses: ["WendGeometry"], links: ["CWendAtlasData"]),
    target("Story/WendPlaces", uses: ["WendGeometry", "WendFormatSupport"]),
    target("Story/WendOSM", uses: ["WendPlaces"], links: ["CReadOSM"]),
    target("Story/WendStreets", uses: ["WendStore", "WendPlaces"]),
    target("Story/WendRoutes", uses: ["WendStreets"]),
    target("Story/WendTimeline", uses: ["WendPlaces", "WendCleaning"]),
    target("Story/WendStory", uses: ["WendTimeline", "WendReading"]),

    target("Output/WendExport", uses: ["WendStory"]),
    target("Output/WendJournal", uses: ["WendExport", "WendStreets"], links: ["CWendJournalTemplates"]),
    target("Output/WendMap", uses: ["WendTimeline", "WendAtlas"], links: ["CWendMapPage"]),
    target("Output/WendNetwork", uses: ["WendSyntax"], links: ["CCurl"]),
    target("Output/WendStreetSource", uses: ["WendNetwork", "WendStreets"]),
    target("Output/WendUpload", uses: ["WendNetwork", "WendStore", "WendFormats"]),
    target("Output/WendLookups", uses: ["WendNetwork", "WendStore", "WendTimeline"]),

    target("Actions/WendActions", uses: ["WendJournal", "WendMap", "WendRoutes", "WendFormats", "WendPhotos"]),

    target("Library/WendLite", uses: ["WendExport", "WendFormats", "WendAtlas"]),
    target("Library/WendKit", uses: ["WendLite", "WendActions"]),

    target("Front/WendHTTP", uses: ["WendIO"], links: ["CMicroHTTP"]),
    target("Front/WendApp", uses: ["WendHTTP", "WendActions", "WendStreetSource"], links: ["CWendAppFiles"]),
    target("Front/WendReceiver", uses: ["WendHTTP", "WendStore", "WendFormats", "WendReading", "WendAtlas"]),
    target(
        "Front/WendCommands", uses: ["WendApp", "WendReceiver", "WendUpload", "WendLookups", "WendOSM"],
        links: ["CQREncode"]),
    .executableTarget(name: "WendCLI", dependencies: ["WendCommands"], path: "Sources/Front/WendCLI"),
]

let systemTargets = [
    cTarget("CWendAppFiles"),
    cTarget("CWendAtlasData", exclude: ["data"]),
    cTarget("CWendJournalTemplates"),
    cTarget("CWendMapPage"),
    cTarget("CWendSystem"),
    systemLibrary("CArchive", pkgConfig: "libarchive", apt: ["libarchive-dev", "zlib1g-dev"], brew: ["libarchive"]),
    systemLibrary("CCurl", apt: ["libcurl4-openssl-dev"]),
    systemLibrary("CExif", pkgConfig: "libexif", apt: ["libexif-dev"], brew: ["libexif"]),
    systemLibrary("CISAL", apt: ["libisal-dev"]),
    systemLibrary("CLibXML", pkgConfig: "libxml-2.0", apt: ["libxml2-dev"]),
    systemLibrary("CMicroHTTP", apt: ["libmicrohttpd-dev"], brew: ["libmicrohttpd"]),
    systemLibrary("CNettle", apt: ["nettle-dev"]),
    systemLibrary("CQREncode", pkgConfig: "libqrencode", apt: ["libqrencode-dev"], brew: ["qrencode"]),
    systemLibrary("CReadOSM", pkgConfig: "readosm", apt: ["libreadosm-dev"], brew: ["readosm"]),
    systemLibrary("CSQLite", apt: ["libsqlite3-dev"]),
    systemLibrary("CUTF8Proc", apt: ["libutf8proc-dev"]),
]

used["WendTestSupport"] = withIndirect(["WendCommands", "WendKit"])
let testTargets = [
    .target(
        name: "WendTestSupport", dependencies: dependencies(used["WendTestSupport"] ?? []),
        path: "Tests/WendTestSupport"),
    tests("WendAtlasTests", hasFixtures: true),
    tests("WendCommandsTests", hasFixtures: true),
    tests("WendCoreTests"),
    tests("WendFormatsTests"),
    tests("WendFuzzTests"),
    tests("WendJournalTests"),
    tests("WendMapTests"),
    tests("WendModelTests", uses: ["WendModel"]),
    tests("WendTimelineTests"),
    tests("WendUploadTests", hasFixtures: true),
    // These see only what a program outside the package sees.
    .testTarget(name: "WendKitTests", dependencies: ["WendKit"], packageAccess: false),
    .testTarget(name: "WendLiteTests", dependencies: ["WendLite"], packageAccess: false),
]

let package = Package(
    name: "wend",
    platforms: [.macOS(.v15), .iOS(.v18)],
    products: [
        .executable(name: "wend", targets: ["WendCLI"]),
        .library(name: "WendKit", targets: ["WendKit"]),
        .library(name: "WendLite", targets: ["WendLite"]),
        .library(name: "WendFormatCore", targets: ["WendFormatCore"]),
    ],
    targets: swiftTargets + systemTargets + testTargets,
    cLanguageStandard: .c2x
)
