/** Parse nodes of the statements that Calcite's core grammar lacks. */
@NullMarked
package dev.stairjoin.sql.statement;

import org.jspecify.annotations.NullMarked;
