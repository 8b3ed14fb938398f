/** Immutable columns of primitives, and the orders in which their rows are read. */
@NullMarked
package dev.stairjoin.core.column;

import org.jspecify.annotations.NullMarked;
