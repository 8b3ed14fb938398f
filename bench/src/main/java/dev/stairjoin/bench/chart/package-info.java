/** Experiments with the block algorithms, drawn as charts. */
@NullMarked
package dev.stairjoin.bench.chart;

import org.jspecify.annotations.NullMarked;
