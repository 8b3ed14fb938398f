/** What Calcite plans and runs by itself, with its harmful defaults taken out. */
@NullMarked
package dev.stairjoin.rules.naive;

import org.jspecify.annotations.NullMarked;
