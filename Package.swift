// swift-tools-version: 6.0
import PackageDescription

let package = Package(
    name: "wend",
    platforms: [.macOS(.v15)],
    targets: [
        .target(name: "WendModel"),
        .target(name: "CWendAtlasData", exclude: ["data"]),
        .target(name: "WendAtlas", dependencies: ["WendModel", "CWendAtlasData"]),

        .testTarget(name: "WendAtlasTests", dependencies: ["WendAtlas"], exclude: ["Fixtures"]),
        .testTarget(name: "WendModelTests", dependencies: ["WendModel"]),
    ],
    cLanguageStandard: .c2x
)
