/** Prefix widening, the executor for equi-joins of any width. */
@NullMarked
package dev.stairjoin.core.widening;

import org.jspecify.annotations.NullMarked;
