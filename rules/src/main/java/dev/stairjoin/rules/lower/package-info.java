/**
 * Lowers SQL with the confidence clauses to a naive plan of Calcite's logical operators, and
 * merges.
 */
@NullMarked
package dev.stairjoin.rules.lower;

import org.jspecify.annotations.NullMarked;
