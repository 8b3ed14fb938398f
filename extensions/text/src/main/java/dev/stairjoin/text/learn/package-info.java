/** Learns queries, and a classifier over them, from the documents processed so far. */
@NullMarked
package dev.stairjoin.text.learn;

import org.jspecify.annotations.NullMarked;
