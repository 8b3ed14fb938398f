/** Calls of the table functions that extensions add. */
@NullMarked
package dev.stairjoin.jdbc.call;

import org.jspecify.annotations.NullMarked;
