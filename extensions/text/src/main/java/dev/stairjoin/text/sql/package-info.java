/** The table function EXTRACT_TEXT. */
@NullMarked
package dev.stairjoin.text.sql;

import org.jspecify.annotations.NullMarked;
