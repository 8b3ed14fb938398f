/** SQL over text, with as few extractor calls as a recall allows. */
@NullMarked
package dev.stairjoin.text;

import org.jspecify.annotations.NullMarked;
