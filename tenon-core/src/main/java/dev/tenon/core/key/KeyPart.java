package dev.tenon.core.key;

import dev.tenon.core.value.Notation;
import dev.tenon.spec.BlankKeys;

/** One column's share in a key, on one side. */
public record KeyPart(int column, String path, KeyRule rule, Notation notation, BlankKeys blanks) {}
