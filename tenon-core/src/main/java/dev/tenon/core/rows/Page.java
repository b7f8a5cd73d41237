package dev.tenon.core.rows;

/** Whole packed rows, in a stretch of an array. */
public record Page(byte[] data, int from, int to, int rowCount) {}
