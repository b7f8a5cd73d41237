/** Excel workbooks. */
@NullMarked
package dev.tenon.formats.xlsx;

import org.jspecify.annotations.NullMarked;
