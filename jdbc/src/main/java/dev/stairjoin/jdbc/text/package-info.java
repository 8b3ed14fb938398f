/** Splits SQL text into tokens and statements without parsing it. */
@NullMarked
package dev.stairjoin.jdbc.text;

import org.jspecify.annotations.NullMarked;
