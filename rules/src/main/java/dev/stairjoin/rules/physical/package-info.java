/** The Enumerable ranked joins: their costs, and their translation for the executors. */
@NullMarked
package dev.stairjoin.rules.physical;

import org.jspecify.annotations.NullMarked;
