/** The engines under comparison, and how a query is run on one. */
@NullMarked
package dev.stairjoin.bench.engine;

import org.jspecify.annotations.NullMarked;
