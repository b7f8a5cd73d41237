package dev.tenon.formats;

import java.util.Set;
import java.util.function.LongConsumer;

/**
 * What a reader may want to know of the job that it reads for.
 *
 * @param keyNames columns that the job names. A line that holds one is a header, never a title.
 * @param batchBytes about how much to hand out at a time
 * @param progress told of each count of bytes taken from a file
 */
public record ReadContext(Set<String> keyNames, int batchBytes, LongConsumer progress) {}
