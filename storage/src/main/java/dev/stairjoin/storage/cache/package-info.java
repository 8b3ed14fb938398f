/** Sorted, memory-mapped copies of the files that are too large for the heap. */
@NullMarked
package dev.stairjoin.storage.cache;

import org.jspecify.annotations.NullMarked;
