/** The commands {@code stairjoin match} and {@code stairjoin review}. */
@NullMarked
package dev.stairjoin.match.command;

import org.jspecify.annotations.NullMarked;
