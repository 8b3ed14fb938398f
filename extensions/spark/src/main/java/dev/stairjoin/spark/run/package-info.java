/** The plan nodes, and the rounds of Spark jobs that answer a ranked join. */
@NullMarked
package dev.stairjoin.spark.run;

import org.jspecify.annotations.NullMarked;
