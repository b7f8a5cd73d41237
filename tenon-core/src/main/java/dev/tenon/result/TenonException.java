package dev.tenon.result;

import org.jspecify.annotations.Nullable;

/** A failure that the user can act on. The message gives the place, the cause and the likeliest fix. */
public final class TenonException extends RuntimeException {
    private final ErrorCode code;

    public TenonException(ErrorCode code, String message) {
        this(code, message, null);
    }

    public TenonException(ErrorCode code, String message, @Nullable Throwable cause) {
        super(message, cause);
        this.code = code;
    }

    public ErrorCode code() {
        return code;
    }
}
