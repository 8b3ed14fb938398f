/** Prints results as a table, CSV or JSON. */
@NullMarked
package dev.stairjoin.cli.output;

import org.jspecify.annotations.NullMarked;
