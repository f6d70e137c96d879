extension Collection<UInt8> {
    /// It takes as long wherever the two differ, so that the time tells nothing of a secret.
    package func equalsInConstantTime(_ other: some Collection<UInt8>) -> Bool {
        count == other.count && zip(self, other).reduce(0) { $0 | ($1.0 ^ $1.1) } == 0
    }
}
