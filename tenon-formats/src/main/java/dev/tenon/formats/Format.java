package dev.tenon.formats;

import dev.tenon.core.table.Schema;
import dev.tenon.core.table.Sink;
import dev.tenon.core.table.Source;

/** A file format, as a maker of sources and sinks. Each reads the options that it knows, and no others may remain. */
public interface Format {
    /** As {@code format=} takes it, which is also its usual extension. */
    String name();

    Source read(Inlet inlet, Options options);

    Sink write(Outlet outlet, Schema schema, Options options);
}
