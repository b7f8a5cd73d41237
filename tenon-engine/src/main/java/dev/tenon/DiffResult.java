package dev.tenon;

import dev.tenon.result.DiffSummary;

/** A diff's changed rows, in memory, with its counts and explanations. */
public record DiffResult(Table table, DiffSummary summary) {}
