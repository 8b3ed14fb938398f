/** The ways in which questions reach reviewers and answers come back. */
@NullMarked
package dev.stairjoin.match.channel;

import org.jspecify.annotations.NullMarked;
