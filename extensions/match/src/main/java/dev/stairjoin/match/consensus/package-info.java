/** Weighs reviewers' votes by how reliable each reviewer seems. */
@NullMarked
package dev.stairjoin.match.consensus;

import org.jspecify.annotations.NullMarked;
