package dev.tenon.formats;

import java.io.OutputStream;

/**
 * One file or stream to write. Whoever made it closes it.
 *
 * @param name what messages call it
 * @param location as the user gave it, options included
 */
public record Outlet(String name, String location, OutputStream stream, Compression compression) {}
