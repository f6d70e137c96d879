import WendModel

/// Countries and their regions. Large lakes are one more area, without a country or a name.
struct Regions: Sendable {
    let tree: AreaTree
    let countryOfRegion: Column<UInt8>
    private let names: TextColumn
    let countries: [Country]

    init(file: Blob) {
        let texts = file[section: 7]
        tree = AreaTree(file: file)
        countryOfRegion = Column(file[section: 2])
        names = TextColumn(file[section: 3], texts: texts)
        let codes = TextColumn(file[section: 4], texts: texts)
        let countryNames = TextColumn(file[section: 5], texts: texts)
        let counts = Column<UInt8>(file[section: 6])
        countries = codes.indices.map {
            Country(code: codes[$0], name: countryNames[$0], regionCount: counts[$0] == 0 ? nil : counts[$0])
        }
    }

    func country(_ number: Int) -> Country? { countries.indices.contains(number) ? countries[number] : nil }

    func name(of region: Int) -> String? { names.text(at: region) }
}
