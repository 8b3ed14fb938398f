/** What an extractor is, and the two that are built in. */
@NullMarked
package dev.stairjoin.text.extract;

import org.jspecify.annotations.NullMarked;
