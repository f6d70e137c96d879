import WendActions
import WendCleaning
import WendLite
import WendModel

extension Wend.Archive {
    /// A change to the timeline. One with `at` is about the stay, move or trip that holds that instant; one with
    /// `during` replaces whatever that time held.
    public struct Edit: Sendable {
        private var request = EditRequest()

        /// Names a stay's place, for all its stays.
        public static func name(_ name: String, at time: Instant) -> Self {
            Self(at: time) { $0.name = name }
        }

        /// Puts a stay somewhere else.
        public static func position(_ position: Position, at time: Instant) -> Self {
            Self(at: time) { $0.position = position }
        }

        /// Changes a move's way of travelling.
        public static func mode(_ mode: TravelMode, at time: Instant) -> Self {
            Self(at: time) { $0.mode = mode }
        }

        /// Puts a stay at the known place of that name.
        public static func place(_ name: String, at time: Instant) -> Self {
            Self(at: time) { $0.knownPlace = name }
        }

        /// Says why a move was made, or at a stay all drives to and from its place. An empty text takes that back.
        public static func purpose(_ purpose: String, at time: Instant) -> Self {
            Self(at: time) { $0.purpose = purpose.onOneLine }
        }

        /// Sets a move's length in metres.
        public static func distance(_ metres: Double, at time: Instant) -> Self {
            Self(at: time) { $0.distance = metres.rounded() }
        }

        /// Moves the start or the end of a stay or move. Its neighbours give way.
        public static func times(start: Instant? = nil, end: Instant? = nil, at time: Instant) -> Self {
            Self(at: time) {
                $0.start = start.map(TypedTime.instant)
                $0.end = end.map(TypedTime.instant)
            }
        }

        /// Cuts a stay or move in two at that instant.
        public static func split(at time: Instant) -> Self {
            Self(at: time) { $0.splits = true }
        }

        /// Adds a note to a stay or move. An empty one takes an earlier note away.
        public static func note(_ note: String, at time: Instant) -> Self {
            Self(at: time) { $0.note = note }
        }

        /// Keeps a stay or move as it is, whatever later imports say.
        public static func confirm(at time: Instant) -> Self {
            Self(at: time) { $0.confirms = true }
        }

        /// Gives a stay's place roles, such as `home`, within `radius` metres: by default 100, or as far as before.
        /// `private` gets a circle of 500 m or more, whose centre lies off the place, at random.
        public static func roles(_ roles: Set<NamedPlace.Role>, radius: Double? = nil, at time: Instant) -> Self {
            Self(at: time) {
                $0.roles = Set(roles.map(\.role))
                $0.radius = radius
            }
        }

        /// Titles a trip.
        public static func title(_ title: String, at time: Instant) -> Self {
            Self(at: time) { $0.tripTitle = title }
        }

        /// Hides a stay or move, and its points.
        public static func delete(at time: Instant) -> Self {
            Self(at: time) { $0.deletes = true }
        }

        /// Hides the one point nearest to that instant, and leaves the stay or move around it whole.
        public static func dropPoint(at time: Instant) -> Self {
            Self(at: time) { $0.dropsPoint = true }
        }

        /// Hides everything in that time.
        public static func delete(during span: Range<Instant>) -> Self {
            Self(during: span) { $0.deletes = true }
        }

        /// Makes that time one stay.
        public static func addStay(_ position: Position, name: String? = nil, during span: Range<Instant>) -> Self {
            Self(during: span) {
                $0.position = position
                $0.name = name
            }
        }

        /// Makes that time one move.
        public static func addMove(_ mode: TravelMode, during span: Range<Instant>) -> Self {
            Self(during: span) { $0.mode = mode }
        }

        private init(at time: Instant, change: (inout EditRequest) -> Void) {
            request.time = .instant(time)
            change(&request)
        }

        private init(during span: Range<Instant>, change: (inout EditRequest) -> Void) {
            request.span = Period(since: .instant(span.lowerBound), until: .instant(span.upperBound))
            change(&request)
        }

        /// Refuses the values that the command's parsing would never let through.
        func checkedRequest() throws -> EditRequest {
            for case .instant(let instant)? in [request.time, request.start, request.end] where !instant.isSupported {
                throw Diagnostic.usage("the time is not within the years 1 to 9999")
            }
            if let radius = request.radius { try NamedPlace.check(radius: radius) }
            guard !request.options.isEmpty else { throw Diagnostic.usage("neither `start` nor `end` is given") }
            return request
        }
    }
}
