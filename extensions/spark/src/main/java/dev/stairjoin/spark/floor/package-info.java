/** Finds, from statistics and a cut, the floor below which an input's rows cannot matter. */
@NullMarked
package dev.stairjoin.spark.floor;

import org.jspecify.annotations.NullMarked;
