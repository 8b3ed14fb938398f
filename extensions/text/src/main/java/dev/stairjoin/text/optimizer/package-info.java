/** Runs an extractor until a target recall is reached, with as few calls as it can. */
@NullMarked
package dev.stairjoin.text.optimizer;

import org.jspecify.annotations.NullMarked;
