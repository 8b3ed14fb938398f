/** Seeded tables, written as files that every engine loads. */
@NullMarked
package dev.stairjoin.bench.data;

import org.jspecify.annotations.NullMarked;
