package dev.tenon.result;

import dev.tenon.core.text.Phrases;

/**
 * An event that took no part in the join.
 *
 * @param input {@code left} or {@code right}
 * @param row its number in that input. The first is 1.
 * @param reason {@code late}, {@code malformed}, {@code not-a-time}, {@code not-a-number} or {@code failed}
 * @param cause a sentence with the likeliest fix
 * @param raw the event as it came
 */
public record BadEvent(String input, long row, String reason, String cause, String raw) {
    @Override
    public String toString() {
        return input + " event " + row + " (" + reason + "): " + Phrases.printable(cause) + " The event is: "
                + Phrases.printable(raw);
    }
}
