/** Compiles and runs the statements of one connection. */
@NullMarked
package dev.stairjoin.jdbc.session;

import org.jspecify.annotations.NullMarked;
