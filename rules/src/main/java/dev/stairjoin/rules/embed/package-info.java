/** The ways into the rules and the clauses for another engine that is built on Calcite. */
@NullMarked
package dev.stairjoin.rules.embed;

import org.jspecify.annotations.NullMarked;
