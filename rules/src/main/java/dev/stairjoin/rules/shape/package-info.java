/** Reads the monotone shape of a score out of Calcite's expressions. */
@NullMarked
package dev.stairjoin.rules.shape;

import org.jspecify.annotations.NullMarked;
