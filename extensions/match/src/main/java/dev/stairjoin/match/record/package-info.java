/** The records to match, as read from files, with their columns aligned. */
@NullMarked
package dev.stairjoin.match.record;

import org.jspecify.annotations.NullMarked;
