/**
 * Ranked joins over columns, with no SQL in sight. {@link dev.stairjoin.core.RankedJoin} runs one.
 */
@NullMarked
package dev.stairjoin.core;

import org.jspecify.annotations.NullMarked;
