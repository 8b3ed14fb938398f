/** Documents, and the search index over them. */
@NullMarked
package dev.stairjoin.text.corpus;

import org.jspecify.annotations.NullMarked;
