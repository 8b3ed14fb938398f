/** The SQL function {@code SIMILARITY}. */
@NullMarked
package dev.stairjoin.match.function;

import org.jspecify.annotations.NullMarked;
