/** Measures the record matcher on public and generated sets. */
@NullMarked
package dev.stairjoin.bench.match;

import org.jspecify.annotations.NullMarked;
