/** The entry point of the Spark extension. */
@NullMarked
package dev.stairjoin.spark;

import org.jspecify.annotations.NullMarked;
