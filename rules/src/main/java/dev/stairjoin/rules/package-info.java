/** Stairjoin's planner rules, and a planner that is made of them. */
@NullMarked
package dev.stairjoin.rules;

import org.jspecify.annotations.NullMarked;
