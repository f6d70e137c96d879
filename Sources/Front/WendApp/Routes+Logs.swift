import WendActions
import WendCleaning
import WendHTTP
import WendIO
import WendModel
import WendStreetSource
import WendSyntax
import WendTimeline

extension Routes {
    /// How many doubtful entries the page lists at once. The next follow as these are settled.
    private static let mostDoubts = 100

    /// The mileage log, the doubtful entries and the shared page. No file tells of a private place, even while those are
    /// revealed.
    static func logs(of session: HistorySession, streets: AppStreets) -> [String: Route] {
        [
            "/app/mileage": .get { try MileageLog(of: session.shown(for: $0).during($0.period()), streets: nil) },
            "/app/mileage/file": Route(method: "GET") { request in
                let format: MileageSheet.Format = try request.query.text("format") == "csv" ? .csv : .html
                let log = try MileageLog(of: session.shown().during(request.period()), streets: streets.file)
                let rate = try request.query.optional("rate", MileageSheet.rate)
                return try download("wend-mileage-\(request.query.date("since").year).\(format.rawValue)") {
                    try MileageSheet(of: log, units: request.units, rate: rate).write(as: format, to: $0)
                }
            },
            "/app/doubts": .get { request in
                let story = try session.shown(for: request).during(request.period())
                let (timeline, list) = (story.timeline, DoubtList(of: story, units: request.units))
                let fixes = FixReader(timeline.track)
                let entries = try list.doubts.prefix(mostDoubts).map { doubt in
                    let line = doubt.entry.isStay ? nil : try timeline.line(of: .entry(doubt.entry), fixes: fixes)
                    return list.json(of: doubt).adding(["path": line?.positions.thinned(to: 200).map(\.latitudeFirst)])
                }
                return JSONValue(["entries": entries, "total": list.doubts.count])
            },
            "/app/share": Route(method: "GET") { request in
                guard let instant = try request.query.optionalInstant("at") else {
                    throw Diagnostic.usage("at is missing")
                }
                let takesPhotos = request.head.query["photos"] == "1"
                if takesPhotos { session.readWaitingPhotos() }
                let story = try session.shown().story
                let trip = try SharedTrip(.tripDuring(instant), of: story)
                let photos = takesPhotos ? try SharedPhotos(of: trip, in: story) : nil
                let page = try SharedPage(of: trip, photos: photos, streets: streets.file, units: request.units)
                let remarks = photos.map { photos in
                    ["It has \(photos.count.counted("photo")), and takes \(page.size.asDataSize)."]
                        + photos.warnings.map { $0.problem.capitalisingFirst + "." }
                }
                return try download(
                    "wend-trip-\(trip.dates.lowerBound).html", remarks: remarks ?? [], write: page.write)
            },
        ]
    }

    private static func download(_ name: String, remarks: [String] = [], write: (File) throws -> Void) throws
        -> HTTPResponse
    {
        let file = try File.scratch()
        try write(file)
        return HTTPResponse(Download(name: name, file: file, remarks: remarks))
    }
}

extension RouteRequest {
    fileprivate func period() throws -> Period {
        let dates = try query.dates()
        return Period(since: .date(dates.lowerBound), until: .date(dates.upperBound))
    }
}
