// swift-tools-version: 6.2
import PackageDescription

// docs/architecture.md says what each target is for. Dependencies point downwards in this list.
let package = Package(
    name: "wend",
    platforms: [.macOS(.v15)],
    products: [
        .executable(name: "wend", targets: ["WendCLI"]),
        .library(name: "WendKit", targets: ["WendKit"]),
        .library(name: "WendFormatCore", targets: ["WendFormatCore"]),
    ],
    targets: [
        .executableTarget(name: "WendCLI", dependencies: ["WendCommands"]),
        .target(name: "WendCommands", dependencies: ["WendKit", "WendMap", "WendUpload"]),
        .target(name: "WendUpload", dependencies: ["WendFormats", "WendStore", "CCurl"]),
        .target(
            name: "WendKit", dependencies: ["WendJournal", "WendFormats", "WendPhotos", "WendStore", "WendAtlas"]),
        .target(name: "WendMap", dependencies: ["WendAtlas", "WendSyntax", "CWendMapPage"]),
        .target(name: "WendJournal", dependencies: ["WendPipeline", "CWendJournalTemplates"]),
        .target(name: "WendPipeline", dependencies: ["WendFormatCore", "WendAnalysis"]),
        .target(name: "WendStore", dependencies: ["WendFormatCore", "CSQLite"]),
        .target(name: "WendFormats", dependencies: ["WendFormatCore"]),
        .target(name: "WendPhotos", dependencies: ["WendFormatCore", "CExif"]),
        .target(name: "WendFormatCore", dependencies: ["WendSyntax"]),
        .target(name: "WendAnalysis", dependencies: ["WendIO"]),
        .target(name: "WendAtlas", dependencies: ["WendModel", "CWendAtlasData"]),
        .target(
            name: "WendSyntax", dependencies: ["WendIO", "CLibXML"],
            linkerSettings: [.linkedLibrary("iconv", .when(platforms: [.macOS]))]),
        .target(name: "WendIO", dependencies: ["WendModel", "CArchive", "CWendSystem"]),
        .target(name: "WendModel"),

        .target(name: "CWendAtlasData", exclude: ["data"]),
        .target(name: "CWendJournalTemplates"),
        .target(name: "CWendMapPage"),
        .target(name: "CWendSystem"),
        .systemLibrary(name: "CCurl"),
        .systemLibrary(name: "CSQLite", providers: [.apt(["libsqlite3-dev"])]),
        .systemLibrary(name: "CExif", pkgConfig: "libexif", providers: [.apt(["libexif-dev"]), .brew(["libexif"])]),
        .systemLibrary(name: "CLibXML", pkgConfig: "libxml-2.0", providers: [.apt(["libxml2-dev"])]),
        .systemLibrary(
            name: "CArchive", pkgConfig: "libarchive",
            providers: [.apt(["libarchive-dev", "zlib1g-dev"]), .brew(["libarchive"])]),

        .target(name: "WendTestSupport", dependencies: ["WendCommands"], path: "Tests/WendTestSupport"),
        .testTarget(name: "WendCommandsTests", dependencies: ["WendTestSupport"], exclude: ["Fixtures"]),
        // It sees only what a program outside the package sees.
        .testTarget(name: "WendKitTests", dependencies: ["WendKit"], packageAccess: false),
        .testTarget(name: "WendFuzzTests", dependencies: ["WendTestSupport"]),
        .testTarget(name: "WendCoreTests", dependencies: ["WendTestSupport"]),
        .testTarget(name: "WendFormatsTests", dependencies: ["WendTestSupport"]),
        .testTarget(name: "WendAtlasTests", dependencies: ["WendTestSupport"], exclude: ["Fixtures"]),
        .testTarget(name: "WendJournalTests", dependencies: ["WendTestSupport"]),
        .testTarget(name: "WendMapTests", dependencies: ["WendTestSupport"]),
        .testTarget(name: "WendUploadTests", dependencies: ["WendTestSupport"], exclude: ["Fixtures"]),
        .testTarget(name: "WendModelTests", dependencies: ["WendModel"]),
    ],
    cLanguageStandard: .c2x
)
