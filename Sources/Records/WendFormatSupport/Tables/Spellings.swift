import WendFormatCore

/// The names that programs and people give to columns, folded.
enum Spellings {
    /// Where a table has several names of one field, the lowest rank wins.
    static let meanings: [String: (field: TableField, rank: Int)] = names.reduce(into: [:]) { table, entry in
        for (rank, word) in entry.words.split(whereSeparator: \.isWhitespace).enumerated() {
            table[String(word)] = (entry.field, rank)
        }
    }

    /// Times that may be those of an upload or an edit. They count only where the table has no other.
    static let lastResorts: Set = ["createdat", "created", "servertime", "creationtime"]

    /// Times at which a row was stored or changed, or its session began. No warning says that they were not read.
    static let bookkeeping = lastResorts.union([
        "updatedat", "modifiedat", "confirmedat", "devicetime", "isorcv", "disptst", "starttimestamp",
    ])

    /// Words in the header of a time at which a place was put on a list.
    static let wordsForSaving = [
        "saved", "added", "starred", "bookmark", "favo", "liked", "updated", "modified", "edited",
    ]

    /// Names that imply a unit.
    static let units = ["altmsl": "ft", "altgps": "ft", "gndspd": "kn", "km": "km", "miles": "mi"]

    /// Words that may stand before a name without changing it.
    static let prefixes = ["gps", "utc", "gmt", "local", "lcl", "location", "position", "geo", "coords", "decimal"]

    private static let names: [(field: TableField, words: String)] = [
        (.kind, "kind recordtype type"),
        (
            .time,
            """
            time timestamp datetime dateandtime when tst fixtime recordedat isotime isotst datetimeoriginal unixtime
            unixtimestamp epoch epochtime unix ts utc utct devicetime timeofday clock zeit uhrzeit zeitstempel zeitpunkt
            datumzeit datumuhrzeit heure horodatage dateheure dateetheure hora fechahora fechayhora datahora ora orario
            dataora tijd tijdstip datumtijd tid tidpunkt czas godzina cas aika время timeoffset createdat created
            creationtime servertime
            """
        ),
        (.date, "date utcd datestamp datum fecha data dato jour paivamaara дата"),
        (
            .start,
            """
            start starttime startedat starttimestamp startdatetime arrivedat arrival arrivaltime arrived arrive begin
            begintime started checkin since beginn anfang ankunft startzeit debut arrivee inicio llegada chegada inizio
            arrivo aankomst enteredat entertime entrytime checkintime checkedinat timestart startts fromtime
            arrivaltimestamp durationstarttimestamp
            """
        ),
        (
            .end,
            """
            end endtime endedat endtimestamp enddatetime departedat departure departuretime departed depart ended left
            finish checkout until till ende abfahrt abreise endzeit fin salida fim partida fine partenza einde eind
            vertrek slut finishedat finishtime finished leftat leavetime leavingtime stoppedat stoptime exitedat exittime
            checkouttime checkedoutat timeend endts totime departuretimestamp durationendtimestamp stop leave exit
            """
        ),
        (.startDate, "startdate arrivaldate begindate fromdate datefrom validfrom startdatum datedebut fechainicio"),
        (.endDate, "enddate departuredate todate untildate dateto validuntil validto enddatum datefin fechafin"),
        (.lastSeen, "effectiveendat effectiveend"),
        (.duration, "duration dauer duree duracion durata duur"),
        (.offset, "utcoffset utcofst tzoffset timezone tz zeitzone fuseauhoraire zonahoraria offset zone"),
        (.endOffset, "endutcoffset endoffset endtimezone"),
        (.year, "year jahr annee ano anno"),
        (.month, "month monat mois mes mese"),
        (.day, "day tag dia giorno"),
        (.hour, "hour stunde"),
        (.minute, "minute min"),
        (.second, "second sec sekunde"),
        (
            .lat,
            """
            latitude lat lattitude breitengrad breite geografischebreite geographischebreite latitud latitudine
            breedtegraad breddegrad breddgrad szerokoscgeograficzna szerokosc zemepisnasirka leveysaste широта y ypos
            """
        ),
        (
            .lon,
            """
            longitude lon lng long longtitude langengrad laengengrad lange laenge geografischelange geographischelange
            longitud longitudine lengtegraad lengdegrad laengdegrad langdgrad dlugoscgeograficzna dlugosc
            zemepisnadelka pituusaste долгота x xpos
            """
        ),
        (.northSouth, "ns latituderef latref"),
        (.eastWest, "ew longituderef lonref"),
        (
            .position,
            """
            latlon latlng latlong latitudelongitude coordinates coords coordinate position gps koordinaten coordonnees
            coordenadas location placelocation visittopcandidateplacelocationlatlng visittopcandidateplacelocation
            """
        ),
        (.route, "route wkt geometry geom thegeom"),
        (.fix, "valid fix fixtype"),
        (
            .accuracy,
            """
            accuracy horizontalaccuracy acc hacc genauigkeit precision precisione precisao nauwkeurigheid noggrannhet
            dokladnosc точность
            """
        ),
        (
            .altitude,
            """
            enhancedaltitude altitude elevation ele alt elev altmsl altitudemsl mslaltitude heightmsl hmsl height altgps
            altitudegps hohe hoehe altitud altura elevacion altitudine quota
            hoogte hojd hoyde wysokosc высота z
            """
        ),
        (.verticalAccuracy, "verticalaccuracy vac vacc altitudeaccuracy"),
        (
            .speed,
            """
            enhancedspeed speed velocity vel groundspeed speedoverground horizontalspeed speedgps speed2d gndspd spd sog
            geschwindigkeit vitesse velocidad velocita velocidade snelheid
            hastighet predkosc скорость
            """
        ),
        (
            .course,
            """
            course courseoverground truecourse bearing cog trk truetrack heading trueheading direction kurs richtung
            rumbo rotta koers курс
            """
        ),
        (.device, "device deviceid devicename devicetag trackerid tracker gerat geraet appareil dispositivo"),
        (.source, "source provider src"),
        (.layer, "layer"),
        (.outlier, "outlier isoutlier"),
        (.inferred, "inferred isinferred"),
        (
            .name,
            """
            name locationname placename title place venue bezeichnung ort nom lieu nombre lugar nome luogo naam plaats
            namn navn nazwa название stopname
            """
        ),
        (.address, "address adresse anschrift direccion indirizzo endereco adres adress"),
        (
            .notes,
            """
            notes note comment comments description desc remarks notiz notizen bemerkung kommentar beschreibung
            commentaire remarque notas nota opmerking
            """
        ),
        (.placeID, "placeid visittopcandidateplaceid"),
        (.label, "label"),
        (.nested, "nested"),
        (.distinct, "distinct"),
        (.confirmed, "confirmed confirmationstatus status"),
        (
            .mode,
            """
            mode transportmode travelmode transport activitytype sporttype activity verkehrsmittel
            activitytopcandidatetype
            """
        ),
        (.distance, "distance dist km miles distanz strecke entfernung distancia distanza afstand activitydistance"),
        (.steps, "steps stepcount schritte"),
        (.from, "from fromname startplace origin von ab de desde da van"),
        (.to, "to toname endplace destination bis nach a hasta tot naar"),
        (.fromLat, "fromlat fromlatitude startlat startlatitude latstart latitudestart"),
        (.fromLon, "fromlon fromlng fromlongitude startlon startlng startlongitude lonstart longitudestart"),
        (.toLat, "tolat tolatitude endlat endlatitude latend latitudeend"),
        (.toLon, "tolon tolng tolongitude endlon endlng endlongitude lonend longitudeend"),
        (.fromPosition, "startlocation startlatlng activitystartlatlng activitystart"),
        (.toPosition, "endlocation endlatlng activityendlatlng activityend"),
        (.trackName, "trackname"), (.trackNotes, "tracknotes"), (.trackEnd, "trackend"),
        (.radius, "radius umkreis rayon radio raggio raio straal radie promien"),
        (.role, "role roles rolle rol ruolo papel roll rola"),
        (.derived, "localstart localend"),
    ]
}
