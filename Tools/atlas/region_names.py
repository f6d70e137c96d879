"""Turns Natural Earth's rows into the countries and first-level regions that people know."""

from typing import Any

# Areas without an ISO code, or under another country's, follow the time zone polygons.
COUNTRY_BY_NAME = {
    "Akrotiri": "CY",
    "Baykonur lease in Qyzylorda": "KZ",
    "Bonaire": "BQ",
    "Bouvet Island": "BV",
    "Christmas Island": "CX",
    "Clipperton Island": "FR",
    "Cocos (Keeling) Islands": "CC",
    "Coral Sea Islands": "AU",
    "Crimea": "UA",
    "Dhekelia": "CY",
    "Guadeloupe": "GP",
    "Guantanamo Bay USNB": "CU",
    "Guyane française": "GF",
    "Kashmir": "IN",
    "La Réunion": "RE",
    "Martinique": "MQ",
    "Mayotte": "YT",
    "Northern Cyprus": "CY",
    "Saba": "BQ",
    "Sevastopol": "UA",
    "Somaliland": "SO",
    "St. Eustatius": "BQ",
    "Svalbard": "SJ",
}
GROUPED_BY = {"GB": "geonunit"} | dict.fromkeys(["BF", "ES", "FR", "IT", "LV", "MT", "PH", "SI"], "region")
# Natural Earth has some names misspelt, and gives others to the wrong row or takes them from a larger or smaller area.
RENAMED = {
    "AU": {"Lord Howe Island": "New South Wales", "Macquarie Island": "Tasmania"},
    "BA": {"Livno": "West Bosnia"},
    "BE": {"Brussels Capital": "Brussels"},
    "BG": {"Grad Sofiya": "Sofia City"},
    "BR": {"Federal": "Federal District"},
    "BT": {"Geylegphug": "Sarpang"},
    "BY": {"Mahilioŭ": "Mogilev"},
    "CC": {"Cocos": "Cocos (Keeling) Islands"},
    "CO": {"Archipelago of Saint Andréws": "San Andrés and Providencia"},
    "CZ": {"Plzeň-": "Plzeň"},
    "DE": {"Free Hanseatic Bremen": "Bremen"},
    "DK": {"Denmark": "Capital Region"},
    "DO": {"La Estrelleta": "Elías Piña", "Nacional": "Distrito Nacional"},
    "ER": {"Anseba": "Maekel", "Debub": "Northern Red Sea", "Maekel": "Debub", "Northern Red Sea": "Anseba"},
    "ES": {
        "Andalucía": "Andalusia",
        "Aragón": "Aragon",
        "Canary Is.": "Canary Islands",
        "Castilla y León": "Castile and León",
        "Cataluña": "Catalonia",
        "Foral de Navarra": "Navarre",
        "Islas Baleares": "Balearic Islands",
        "País Vasco": "Basque Country",
        "Valenciana": "Valencian Community",
    },
    "FO": {"Eysturoy": "Faroe Islands"},
    "FR": {
        "Bretagne": "Brittany",
        "Corse": "Corsica",
        "Normandie": "Normandy",
        "Provence-Alpes-Côte-d'Azur": "Provence-Alpes-Côte d'Azur",
    },
    "GG": {"Sark": "Guernsey"},
    "GR": {"Centre Macedonia": "Central Macedonia", "Thessalia": "Thessaly"},
    "HK": {"Lantau Island": "Islands", "Siu Ma Shan": "Eastern"},
    "HR": {"Grad Zagreb": "Zagreb", "Primorje-Gorski": "Primorje-Gorski Kotar", "Zagrebacka": "Zagreb County"},
    "IT": {
        "Lombardia": "Lombardy",
        "Piemonte": "Piedmont",
        "Sardegna": "Sardinia",
        "Toscana": "Tuscany",
        "Valle d'Aosta": "Aosta Valley",
    },
    "KH": {"Kam": "Kampong Speu"},
    "KZ": {"Nur-Sultan": "Astana"},
    "MA": {"Fès-méknas-boulmane": "Fès-Boulemane", "Suss-Massa-Draa": "Souss-Massa-Drâa"},
    "ML": {"Wassoulou": "Sikasso"},
    "MP": {"Northern Mariana Islands": "Northern Islands"},
    "MX": {"Mexico": "Mexico City"},
    "NP": {"Bhojpur": "Kosi"},
    "OM": {"Ash Sharqiyah": "Ash Sharqiyah South"},
    "PA": {"comarca Ngäbe-Buglé": "Bocas del Toro"},
    "PE": {"Cusco Departament": "Cusco", "Huanuco": "Huánuco"},
    "PG": {"of Bougainville": "Bougainville"},
    "PH": {"Dinagat Islands": "Caraga"},
    "PM": {"Saint Pierre and Miquelon": "Saint-Pierre"},
    "RU": {
        "Altay": "Altai Krai",
        "Gorno-Altay": "Altai Republic",
        "Jewish": "Jewish Autonomous Oblast",
        "Moskovskaya": "Moscow Oblast",
        "Moskva": "Moscow",
    },
    "SC": {"Coralline Seychelles": "Outer Islands"},
    "SD": {"West Soudan": "West Darfur"},
    "SY": {"Western al-Samadania": "Quneitra"},
    "TJ": {"Khujand": "Sughd", "districts of Republican Subordination": "Districts of Republican Subordination"},
    "UA": {"Kiev": "Kyiv Oblast", "Kiev City": "Kyiv", "Odessa": "Odesa"},
    "VE": {"Vargas state": "La Guaira"},
    "VN": {"Northeast Vietnam": "Bắc Kạn", "Red River Delta": "Hưng Yên", "Đông Nam Bộ": "Đồng Nai"},
    "XK": {
        "Kosovo and Metohija": "Pristina",
        "Kosovo-Pomoravlje": "Kamenica",
        "Plužine": "Prizren",
        "Uroševac/ferizaj": "Uroševac/Ferizaj",
    },
}
# Rows that have a neighbour's name, and would become part of it. The keys are their `adm1_code`.
NAME_BY_ROW = {
    "AFG-1753": "Daykundi",
    "AFG-1769": "Panjshir",
    "AZE-1735": "Lachin",
    "MDA-1645": "Transnistria",
    "MOZ-5854": "Maputo City",
    "MWI-1194": "Karonga",
    "UGA-3371": "Kiruhura",
    "UZB-372": "Tashkent Region",
}
# Rows that are land of their country but none of its regions.
NOT_REGIONS = {
    "Ashmore and Cartier Islands",
    "Clipperton Island",
    "Coral Sea Islands",
    "Jervis Bay Territory",
    "Kashmir",
    "Paracel Islands",
}
# The size of the usual first level, for countries whose regions match it. The build checks each one.
REGION_COUNTS = {
    "AR": 24, "AT": 9, "AU": 8, "BE": 11, "BG": 28, "BO": 9, "BR": 27, "CA": 13, "CH": 26, "CL": 16, "CN": 31,
    "CR": 7, "CZ": 14, "DE": 16, "DK": 5, "EC": 24, "EE": 15, "EG": 27, "ES": 19, "FR": 13, "GB": 4, "IN": 36,
    "IT": 20, "JP": 47, "KR": 17, "LT": 10, "MX": 32, "MY": 16, "NG": 37, "NL": 12, "PL": 16, "PT": 20, "RO": 42,
    "SA": 13, "SE": 21, "SK": 8, "TH": 77, "TR": 81, "UA": 27, "US": 51, "UY": 19, "ZA": 9,
}  # fmt: skip


def country_of(row: dict[str, Any]) -> str:
    is_foreign = row["iso_a2"] in {"-1", "FR", "NL", "NO", "RU"}
    return str(COUNTRY_BY_NAME.get(row["name"], row["iso_a2"]) if is_foreign else row["iso_a2"])


def name_of(row: dict[str, Any]) -> str:
    """Empty for land that is in no region."""
    country = country_of(row)
    if row["name"] in NOT_REGIONS or not row["name"]:
        return ""
    name: str = row[GROUPED_BY.get(country, "name_en")] or row["name"]
    if country == "US":
        name = row["name"]
    elif country == "JP":
        name = name.removesuffix(" Prefecture").translate(str.maketrans("ōŌ", "oO"))
    elif country == "PH":
        name = name.partition(" (")[0]
    return name.removeprefix("Emirate of ").removesuffix(" Community Development Council")


def renamed(country: str, name: str) -> str:
    return RENAMED.get(country, {}).get(name, name)
