/** Parses SQL with the confidence clauses into Calcite's own nodes. */
@NullMarked
package dev.stairjoin.sql;

import org.jspecify.annotations.NullMarked;
