/** Reads and writes Parquet through Apache Parquet's column codecs, with no Hadoop. */
@NullMarked
package dev.stairjoin.storage.parquet;

import org.jspecify.annotations.NullMarked;
