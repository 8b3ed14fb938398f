/** Calcite tables and scans over in-memory columns. */
@NullMarked
package dev.stairjoin.rules.table;

import org.jspecify.annotations.NullMarked;
