package dev.tenon.core.key;

import dev.tenon.core.value.Notation;
import dev.tenon.spec.BlankKeys;

/**
 * One column's share in a key, on one side.
 *
 * @param plainNumbers whether a JSON number stands for its shortest plain digits, as where a column has no type
 */
public record KeyPart(
        int column, String path, KeyRule rule, Notation notation, BlankKeys blanks, boolean plainNumbers) {}
