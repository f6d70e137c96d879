import WendCleaning
import WendModel

/// Finds the logs whose clock was hours off, as when an app writes local time as UTC. Believing one would take journeys
/// that never happened.
///
/// A phone that is under way is with the person, and can prove a single log wrong. One that lies elsewhere proves nothing,
/// since people leave it behind, and a life of habits fits many a shift of whole hours. There it takes several logs that
/// point to one error, and none that speaks against it.
struct MistimedLogs {
    /// How long a clock is taken to stay off.
    private static let lastingError = TimeSpan.days(12)
    /// So many logs must point to an error beside a phone at rest.
    private static let leastWitnesses = 3
    /// A log that fits more errors than this lies in a long stay, as at home or at work, and points to none.
    private static let fewErrors = 3

    /// What the phone says of one log.
    private struct Finding {
        let log: TrackLog
        let isContradicted: Bool
        /// Those of its clock that would bring it to the phone. Empty if it is there already.
        let errors: Set<TimeSpan>
        let errorOfCompany: TimeSpan?

        func sharesClock(with other: Finding) -> Bool {
            log.trackKey == other.log.trackKey && (log.start - other.log.start).magnitude <= lastingError
        }
    }

    let phone: PhoneBesideLogs

    /// A log that shares its time and device with a right one stays, since nobody can tell whose fix is whose.
    func among(_ logs: [TrackLog]) throws -> [TrackLog] {
        let findings = try logs.map { log in
            let fits = try phone.fits(log)
            return try Finding(
                log: log, isContradicted: !fits && phone.contradicts(log),
                errors: fits ? [] : phone.clockErrors(of: log),
                errorOfCompany: phone.errorOfCompany(of: log))
        }
        let verdicts = try findings.map { try isMistimed($0, among: findings) }
        let right = SpanIndex(zip(logs, verdicts).compactMap { $1 ? nil : $0 })
        return zip(logs, verdicts).compactMap { log, isMistimed in
            isMistimed && !right.touching(log.instants).contains { $0.trackKey == log.trackKey } ? log : nil
        }
    }

    /// Once a device's clock is known to be off, less is needed for its other logs of that time: that they fit the phone
    /// only with the same error.
    private func isMistimed(_ finding: Finding, among all: [Finding]) throws -> Bool {
        if finding.isContradicted { return true }
        let errors = finding.errors.union([finding.errorOfCompany].compactMap(\.self))
        guard !errors.isEmpty else { return false }
        let near = all.filter(finding.sharesClock)
        return try near.contains { $0.isContradicted && !$0.errors.isDisjoint(with: finding.errors) }
            || errors.contains { error in
                try (isShownByCompany(error, in: near) || isShownByShortStays(error, in: near))
                    && near.allSatisfy { try phone.fits($0.log, withError: error) }
            }
    }

    /// Whether the phone went along on most logs with that error. Someone who walks one round twice a day, once without the
    /// phone, hits the whole hour only now and then.
    private func isShownByCompany(_ error: TimeSpan, in findings: [Finding]) -> Bool {
        let count = findings.count { $0.errorOfCompany == error }
        return count >= Self.leastWitnesses && 3 * count > 2 * findings.count
    }

    /// Whether that error puts logs into short stays of the phone at different places. One place may be the school beside which
    /// the person runs each evening.
    private func isShownByShortStays(_ error: TimeSpan, in findings: [Finding]) -> Bool {
        let witnesses = findings.filter { $0.errors.contains(error) && $0.errors.count <= Self.fewErrors }.map(\.log)
        return witnesses.count >= Self.leastWitnesses && witnesses.contains { !$0.sharesEnd(with: witnesses[0]) }
    }
}

/// What a timeline keeps of the logs that it left out.
package struct MistimedRecords: Sendable {
    /// When each began by its own clock, in order.
    package var starts: [Instant] = []
    /// The times of the moves that their files state.
    package var moves: [Range<Instant>] = []
}
