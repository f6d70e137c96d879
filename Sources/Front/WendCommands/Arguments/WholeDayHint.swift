import WendModel

extension Diagnostic {
    /// This error for a bad time, with the options for a whole day as its remedy if `text` is a bare date.
    func hinting(ifDate text: String, options: (CalendarDate) -> String) -> Diagnostic {
        guard let date = CalendarDate(written: text), date.description == text else { return self }
        var problem = self
        problem.remedyMessage = #""\#(date) 15:00", or for the whole day \#(options(date))"#
        return problem
    }
}
