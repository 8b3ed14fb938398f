/** Plans and runs the merging of derivations, by safe plans or by solving their lineage. */
@NullMarked
package dev.stairjoin.rules.lineage;

import org.jspecify.annotations.NullMarked;
