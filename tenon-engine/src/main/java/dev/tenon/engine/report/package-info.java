/** Samples a run as it goes, and lays that out as a page beside the run's own summary. */
@NullMarked
package dev.tenon.engine.report;

import org.jspecify.annotations.NullMarked;
