/** Follows each unsure pair from its first asking to its verdict, driven by the answers. */
@NullMarked
package dev.stairjoin.match.tracker;

import org.jspecify.annotations.NullMarked;
