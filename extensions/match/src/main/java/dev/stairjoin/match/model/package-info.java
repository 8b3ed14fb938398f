/** Gives each plausible pair of records a probability, and says what to do with it. */
@NullMarked
package dev.stairjoin.match.model;

import org.jspecify.annotations.NullMarked;
