/** Writes rows to CSV and Parquet files. */
@NullMarked
package dev.stairjoin.storage.write;

import org.jspecify.annotations.NullMarked;
