/** External programs as extractors, and the log of what they have answered. */
@NullMarked
package dev.stairjoin.text.program;

import org.jspecify.annotations.NullMarked;
