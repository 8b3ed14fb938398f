/** Bytes outside the heap: mapped files, their checksums, and temporary files. */
@NullMarked
package dev.stairjoin.core.disk;

import org.jspecify.annotations.NullMarked;
