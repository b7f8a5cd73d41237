package dev.tenon.core.feed;

/** What was sent since the latest checkpoint may be gone. A run that can start again from there does so. */
public final class BrokerLost extends RuntimeException {
    public BrokerLost(String message) {
        super(message);
    }
}
