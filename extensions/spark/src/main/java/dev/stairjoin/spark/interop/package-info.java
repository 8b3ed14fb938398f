/** Scala's collections and Catalyst's constructors, made easy to call from Java. */
@NullMarked
package dev.stairjoin.spark.interop;

import org.jspecify.annotations.NullMarked;
