/** Measures how alike two records are, field by field. */
@NullMarked
package dev.stairjoin.match.compare;

import org.jspecify.annotations.NullMarked;
