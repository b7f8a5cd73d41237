/** Zips inputs record by record. */
@NullMarked
package dev.tenon.core.combine;

import org.jspecify.annotations.NullMarked;
