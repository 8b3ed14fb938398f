/** What a ranked join is asked to do, and the state that both executors share. */
@NullMarked
package dev.stairjoin.core.join;

import org.jspecify.annotations.NullMarked;
