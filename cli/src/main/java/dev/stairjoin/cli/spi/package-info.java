/** What an extension implements to add a subcommand. */
@NullMarked
package dev.stairjoin.cli.spi;

import org.jspecify.annotations.NullMarked;
