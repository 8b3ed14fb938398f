/** What a store's scores and votes come to: merged pairs and entities, as tables and as files. */
@NullMarked
package dev.stairjoin.match.result;

import org.jspecify.annotations.NullMarked;
