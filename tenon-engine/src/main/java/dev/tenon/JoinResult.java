package dev.tenon;

import dev.tenon.result.JoinSummary;

/** A join's rows, in memory, with its counts and explanations. */
public record JoinResult(Table table, JoinSummary summary) {}
