/** The generated parser, and the Java that its grammar calls. */
@NullMarked
package dev.stairjoin.sql.parser;

import org.jspecify.annotations.NullMarked;
