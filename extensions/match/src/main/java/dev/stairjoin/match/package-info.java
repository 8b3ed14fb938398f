/** Record matching with human review. */
@NullMarked
package dev.stairjoin.match;

import org.jspecify.annotations.NullMarked;
