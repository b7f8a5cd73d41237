package dev.tenon.core.stream;

import dev.tenon.core.table.Schema;
import dev.tenon.core.value.Notation;
import org.jspecify.annotations.Nullable;

/**
 * What is known of a stream's input before its first event.
 *
 * @param schema null for JSON events, whose fields are learnt as they come
 * @param notation of JSON events
 */
public record Origin(String name, @Nullable Schema schema, Notation notation) {}
