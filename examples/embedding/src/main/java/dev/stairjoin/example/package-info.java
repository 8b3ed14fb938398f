/** A small engine on Calcite's Frameworks, with tables of its own and Stairjoin's ranked joins. */
@NullMarked
package dev.stairjoin.example;

import org.jspecify.annotations.NullMarked;
