package dev.tenon.formats.csv;

import java.util.List;

/**
 * What the top of a file says.
 *
 * @param names as they were written
 * @param lines the lines above the first row
 * @param titles the title lines above the header
 * @param emptyRows the empty rows above the header
 */
record Header(Dialect dialect, List<String> names, long lines, List<String> titles, int emptyRows) {}
