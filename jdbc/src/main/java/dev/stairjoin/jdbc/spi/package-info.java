/** What an extension implements to add to the driver's SQL. */
@NullMarked
package dev.stairjoin.jdbc.spi;

import org.jspecify.annotations.NullMarked;
