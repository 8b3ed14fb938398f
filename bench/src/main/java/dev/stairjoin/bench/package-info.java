/** The benchmark's command and its list of cases. */
@NullMarked
package dev.stairjoin.bench;

import org.jspecify.annotations.NullMarked;
