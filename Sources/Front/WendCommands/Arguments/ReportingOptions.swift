import WendModel
import WendReading
import WendSyntax

/// How a command tells what it did.
struct ReportingOptions {
    var isJSON = false
    var isQuiet = false
    var units = Units.metric

    static var group: OptionGroup<Self> {
        OptionGroup(
            "Reporting",
            [
                .flag("json", help: "Print the report as JSON on standard output.") { $0.isJSON = true },
                .flag("quiet", short: "q", help: "Say nothing but warnings and errors.") { $0.isQuiet = true },
                .choice("units", help: "For text that people read. Data formats stay metric.") {
                    $0.units = $1 as Units
                },
            ])
    }

    /// For a command that writes files: warnings and the summary go to standard error. A dry run gives `planned`, and
    /// so only reports.
    func conclude(
        _ report: Report = Report(), json: @autoclosure () -> JSONValue, summary: @autoclosure () -> [String],
        planned: [String]? = nil, in console: Console
    ) throws {
        if let planned { return try present(report, json: json(), lines: planned + summary(), in: console) }
        console.warn(of: report)
        if isJSON { return try console.print(json()) }
        if !isQuiet { console.tell(summary()) }
    }

    /// For a command that only reports: `lines` are its data, and go to standard output.
    func present(
        _ report: Report = Report(), json: @autoclosure () -> JSONValue, lines: @autoclosure () -> [String],
        in console: Console
    ) throws {
        console.warn(of: report)
        try isJSON ? console.print(json()) : console.print(lines())
    }
}
