/** The extractors that SQL can name: built in, Java services, and those that the user declares. */
@NullMarked
package dev.stairjoin.text.named;

import org.jspecify.annotations.NullMarked;
