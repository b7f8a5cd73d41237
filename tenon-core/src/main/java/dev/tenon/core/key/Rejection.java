package dev.tenon.core.key;

/** Why a row's key cannot be used. */
public enum Rejection {
    BLANK_KEY,
    NOT_A_NUMBER,
    NOT_A_TIME
}
