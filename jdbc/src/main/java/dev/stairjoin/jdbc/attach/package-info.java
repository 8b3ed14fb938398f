/** Attached databases as Calcite sees them: schemas, tables and scans. */
@NullMarked
package dev.stairjoin.jdbc.attach;

import org.jspecify.annotations.NullMarked;
