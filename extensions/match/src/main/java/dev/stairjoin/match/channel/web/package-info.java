/** The page on which reviewers answer. */
@NullMarked
package dev.stairjoin.match.channel.web;

import org.jspecify.annotations.NullMarked;
