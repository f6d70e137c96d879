import WendFormatCore

extension RecordBatch {
    /// A shape has no time, so that of an outline, of loose points or of a line without an end is lost.
    package mutating func noteShapeWithoutItsTime() {
        tally("areas, lines or groups of points that are no move were read as shapes, without their times")
    }
}
