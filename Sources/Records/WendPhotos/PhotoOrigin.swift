import WendFormatCore

/// Tells from names which pictures the person did not take with a camera.
enum PhotoOrigin {
    private static let screenshotWords = [
        "screenshot", "screen shot", "screen_recording", "bildschirmfoto", "capture d", "captura de",
        "schermafbeelding",
    ]
    private static let messengerFolders: Set = [
        "whatsapp images", "whatsapp video", "telegram images", "telegram", "signal", "messenger", "viber",
    ]

    static func exclusion(path: String) -> SkipReason? {
        let parts = path.split(separator: "/").map(String.init)
        return exclusion(name: parts.last ?? "", folder: parts.dropLast().last)
    }

    static func exclusion(name: String, folder: String?) -> SkipReason? {
        let name = name.lowercased()
        let folder = folder?.lowercased() ?? ""
        if folder == "screenshots" || screenshotWords.contains(where: name.hasPrefix) { return .screenshot }
        // Such as IMG-20240301-WA0001.jpg.
        let isFromWhatsApp =
            ["whatsapp image", "whatsapp video"].contains(where: name.hasPrefix) || name.dropFirst(12).hasPrefix("-wa0")
        return isFromWhatsApp || messengerFolders.contains(folder) ? .sharedPhoto : nil
    }
}
