/** The block executor: stair joins of two inputs under any predicate, in bounded memory. */
@NullMarked
package dev.stairjoin.core.blocks;

import org.jspecify.annotations.NullMarked;
