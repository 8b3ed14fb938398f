/** The driver's defaults for names, types and functions. */
@NullMarked
package dev.stairjoin.jdbc.dialect;

import org.jspecify.annotations.NullMarked;
