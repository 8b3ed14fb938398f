/** The stopping policies: which results are still wanted, and in what order they leave. */
@NullMarked
package dev.stairjoin.core.result;

import org.jspecify.annotations.NullMarked;
