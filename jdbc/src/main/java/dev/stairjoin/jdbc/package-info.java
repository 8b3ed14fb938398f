/** The JDBC driver: a thin layer of Avatica over a session. */
@NullMarked
package dev.stairjoin.jdbc;

import org.jspecify.annotations.NullMarked;
