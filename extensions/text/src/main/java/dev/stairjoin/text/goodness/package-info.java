/** The choice of extractors by goodness, which weighs quality against cost. */
@NullMarked
package dev.stairjoin.text.goodness;

import org.jspecify.annotations.NullMarked;
