/** The tables and views of one connection. */
@NullMarked
package dev.stairjoin.jdbc.catalog;

import org.jspecify.annotations.NullMarked;
