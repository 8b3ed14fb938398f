/** Finds the pairs of records that are worth comparing. */
@NullMarked
package dev.stairjoin.match.block;

import org.jspecify.annotations.NullMarked;
