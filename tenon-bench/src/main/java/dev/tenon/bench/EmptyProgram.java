package dev.tenon.bench;

/** The least that a Java program can take to start. */
final class EmptyProgram {
    private EmptyProgram() {}

    public static void main(String[] arguments) {}
}
