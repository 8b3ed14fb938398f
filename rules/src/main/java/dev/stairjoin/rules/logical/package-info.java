/** The logical ranked join, and the rules that find it in a naive plan. */
@NullMarked
package dev.stairjoin.rules.logical;

import org.jspecify.annotations.NullMarked;
