// swift-tools-version: 6.0
import PackageDescription

let package = Package(
    name: "wend",
    platforms: [.macOS(.v15)],
    targets: [
        .target(name: "WendModel"),

        .testTarget(name: "WendModelTests", dependencies: ["WendModel"]),
    ],
    cLanguageStandard: .c2x
)
