/** Inputs read best first, and the expressions that are evaluated over their rows. */
@NullMarked
package dev.stairjoin.core.input;

import org.jspecify.annotations.NullMarked;
