/** Score expressions, and the proof that one is monotone over given ranges of values. */
@NullMarked
package dev.stairjoin.core.score;

import org.jspecify.annotations.NullMarked;
