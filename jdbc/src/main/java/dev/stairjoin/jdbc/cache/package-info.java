/** Reuses the plan of a query for others that differ only in their literals. */
@NullMarked
package dev.stairjoin.jdbc.cache;

import org.jspecify.annotations.NullMarked;
