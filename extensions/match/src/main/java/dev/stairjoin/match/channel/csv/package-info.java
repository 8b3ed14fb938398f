/** Batches and results in the CSV layout of Mechanical Turk and Turkle. */
@NullMarked
package dev.stairjoin.match.channel.csv;

import org.jspecify.annotations.NullMarked;
