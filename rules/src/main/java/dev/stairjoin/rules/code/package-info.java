/** Compiles Calcite's expressions to evaluators over columns. */
@NullMarked
package dev.stairjoin.rules.code;

import org.jspecify.annotations.NullMarked;
