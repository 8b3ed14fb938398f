/** The interactive shell. */
@NullMarked
package dev.stairjoin.cli.shell;

import org.jspecify.annotations.NullMarked;
