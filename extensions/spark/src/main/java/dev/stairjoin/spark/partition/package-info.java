/** Brings together the rows that may join, and runs the core's operator in each partition. */
@NullMarked
package dev.stairjoin.spark.partition;

import org.jspecify.annotations.NullMarked;
