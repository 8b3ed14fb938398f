/** The kinds of case, and the table of their results. */
@NullMarked
package dev.stairjoin.bench.measure;

import org.jspecify.annotations.NullMarked;
