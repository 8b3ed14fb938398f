/** Pruning by aggregation constraints, after Xie, Lakshmanan and Wood (PVLDB 2011). */
@NullMarked
package dev.stairjoin.core.constraint;

import org.jspecify.annotations.NullMarked;
