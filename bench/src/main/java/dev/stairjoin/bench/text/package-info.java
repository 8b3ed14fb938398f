/** Measures the text optimizer on Reuters-21578, in extractor calls. */
@NullMarked
package dev.stairjoin.bench.text;

import org.jspecify.annotations.NullMarked;
