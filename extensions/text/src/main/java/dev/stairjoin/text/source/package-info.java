/** Where documents come from: a table or a folder. */
@NullMarked
package dev.stairjoin.text.source;

import org.jspecify.annotations.NullMarked;
