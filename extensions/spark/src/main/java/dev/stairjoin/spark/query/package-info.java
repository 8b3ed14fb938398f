/** Recognises top-k and threshold joins in Catalyst's plans, without touching data. */
@NullMarked
package dev.stairjoin.spark.query;

import org.jspecify.annotations.NullMarked;
