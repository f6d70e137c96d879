import WendFormatCore
import WendFormatSupport
import WendIO
import WendSyntax

/// The Timeline export of an Android phone.
struct GoogleAndroid: RevisableFormat {
    let name = "google-android"
    let summary = "Google Timeline, exported from Android"
    let capabilities = Capabilities(
        kinds: [.point, .visit, .move], fields: PhoneSegment.fields.union([.accuracy, .altitude, .speed, .source]))

    func recognise(_ probe: Probe) -> Confidence? {
        probe.json?.has("semanticSegments", "rawSignals", "userLocationProfile") == true ? .certain : nil
    }

    func read(_ input: Input) throws {
        try input.forEachRootMember { key in
            switch key {
            case "semanticSegments": try input.readElements(PhoneSegment.read)
            case "rawSignals": try input.readElements(Self.readSignal)
            case "userLocationProfile": try input.readValue(Self.readProfile)
            default: break
            }
        }
    }

    private static func readSignal(_ json: inout JSONCursor, into batch: inout RecordBatch) throws {
        try json.forEachMember { json, key in
            switch key {
            case "position": try readPosition(&json, into: &batch)
            case "wifiScan": batch.ignore("wifi-scan")
            case "activityRecord": batch.ignore("activity-record")
            default: batch.ignore("other-signal")
            }
        }
    }

    private static func readPosition(_ json: inout JSONCursor, into batch: inout RecordBatch) throws {
        var draft = PointDraft()
        try json.forEachMember { json, key in
            switch key {
            case "LatLng", "latLng": draft.position = try json.phonePosition()
            case "timestamp": draft.time = try json.requiredTime()
            case "accuracyMeters": draft.point.accuracy = try json.number()
            case "altitudeMeters": draft.point.altitude = try json.number()
            case "speedMetersPerSecond": draft.point.speed = try json.number()
            case "source": draft.point.source = try json.fixSource()
            default: batch.leaveUnread(key)
            }
        }
        draft.time.forgetOffset()
        batch.add(draft)
    }

    private static func readProfile(_ json: inout JSONCursor, into batch: inout RecordBatch) throws {
        try json.forEachMember { json, key in
            guard key == "frequentPlaces" else { return }
            try json.forEachElement { json in
                var (placeID, label): (String?, String?)
                try json.forEachMember { json, key in
                    if key == "placeId" { placeID = try json.string() }
                    if key == "label" { label = try json.placeLabel() }
                }
                if let placeID, let label { batch.note(.placeLabel(placeID: placeID, label: label)) }
            }
        }
    }
}
