/** What every part of the engine shares: errors and the thread pool. */
@NullMarked
package dev.stairjoin.core;

import org.jspecify.annotations.NullMarked;
