/** FME's mapping files, which run as they are, and its workspaces, which are imported. */
@NullMarked
package dev.tenon.jobs.fme;

import org.jspecify.annotations.NullMarked;
