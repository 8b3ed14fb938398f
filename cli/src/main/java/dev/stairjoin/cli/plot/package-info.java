/** Draws what a ranked join did. */
@NullMarked
package dev.stairjoin.cli.plot;

import org.jspecify.annotations.NullMarked;
