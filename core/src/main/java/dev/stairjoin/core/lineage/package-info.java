/** The probability of an answer that has many derivations: exact, bounded or sampled. */
@NullMarked
package dev.stairjoin.core.lineage;

import org.jspecify.annotations.NullMarked;
