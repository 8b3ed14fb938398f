/** Finds users' data files and loads them as typed columns. */
@NullMarked
package dev.stairjoin.storage;

import org.jspecify.annotations.NullMarked;
