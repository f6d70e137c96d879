import WendNetwork
import WendStore

/// An account on a server.
package struct Destination {
    package let kind: ServerKind
    package let address: ServerAddress
    let server: any Server
    var profile: ServerProfile { server.profile }

    package init(_ kind: ServerKind, at address: ServerAddress, login: Login) throws {
        self.kind = kind
        server = try kind.server(for: login)
        self.address = address.without(route: server.profile.route)
    }

    /// Such as `Dawarich at https://timeline.example`.
    package var title: String { "\(profile.title) at \(address.url)" }

    /// A token is part of the identity: taking a second account for the first would silently send it nothing.
    package var identity: Ledger.Identity {
        Ledger.Identity(
            server: kind.rawValue, address: address.place, name: server.account.name,
            token: server.account.token?.revealed)
    }
}
