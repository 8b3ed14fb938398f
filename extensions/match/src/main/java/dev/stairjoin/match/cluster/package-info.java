/** Groups records into entities. */
@NullMarked
package dev.stairjoin.match.cluster;

import org.jspecify.annotations.NullMarked;
