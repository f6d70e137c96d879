import WendFormatCore

/// Every format of this module, one a line.
package let builtInFormats: [any Format] = [
    GoogleRecords(),
    GoogleSemantic(),
    GoogleAndroid(),
    GoogleIOS(),
    GoogleEdits(),
    GoogleSettings(),
    GPX(),
    JSONLines(),
]
