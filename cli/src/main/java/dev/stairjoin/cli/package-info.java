/** The stairjoin command. */
@NullMarked
package dev.stairjoin.cli;

import org.jspecify.annotations.NullMarked;
