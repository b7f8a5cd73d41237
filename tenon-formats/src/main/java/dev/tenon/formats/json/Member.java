package dev.tenon.formats.json;

import dev.tenon.core.bytes.Bytes;
import dev.tenon.core.value.Kind;
import org.jspecify.annotations.Nullable;
import dev.tenon.core.bytes.Span;

/** A name that one thread has met in records, and where its latest value lies. */
final class Member {
    /** Where in a record a name stands. A plain record has only properties. */
    enum Scope {
        FEATURE,
        PROPERTIES
    }

    record Key(Scope scope, String name) {
        static final Key ID = new Key(Scope.FEATURE, "id");
        static final Key GEOMETRY = new Key(Scope.FEATURE, "geometry");
    }

    final Key key;

    /** The name as it was first written, from its quote to its colon. */
    final Bytes spelling = new Bytes();

    /** The member that followed it last time, which most likely follows it again. */
    @Nullable Member successor;

    /** Its place in whatever the parser's user keeps for each member, or -1 until that is set. */
    int slot = -1;

    /** The record that the value is from. */
    long record = -1;

    Kind kind = Kind.MISSING;
    int from;
    int to;
    boolean needsCleaning;

    Member(Key key) {
        this.key = key;
    }

    Span value(byte[] data, Span into) {
        return into.set(data, from, to);
    }
}
