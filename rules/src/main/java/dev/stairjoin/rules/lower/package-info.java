/** Lowers SQL with the confidence clauses to a naive plan of Calcite's own logical operators. */
@NullMarked
package dev.stairjoin.rules.lower;

import org.jspecify.annotations.NullMarked;
