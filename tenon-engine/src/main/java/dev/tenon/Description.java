package dev.tenon;

import java.util.List;

/**
 * What an input holds.
 *
 * @param firstRows has the input's columns and their types, even with no rows
 * @param notes what the reader decided about the input
 */
public record Description(String name, long rowCount, Table firstRows, List<String> notes) {}
