package dev.tenon.spec;

/** Which of a left row's matches are kept. First and last go by the order of the right input. */
public enum Keep {
    ALL,
    FIRST,
    LAST
}
