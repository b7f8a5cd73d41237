/** Tables as the operators see them: schemas, batches of rows, and the sources and sinks that formats provide. */
@NullMarked
package dev.tenon.core.table;

import org.jspecify.annotations.NullMarked;
