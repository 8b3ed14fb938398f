/** Gives the confidence clauses and the name {@code conf} their meaning during validation. */
@NullMarked
package dev.stairjoin.sql.validate;

import org.jspecify.annotations.NullMarked;
