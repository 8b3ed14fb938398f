package dev.stairjoin.rules;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Declares, on the method behind a user-defined function, that a score may be ranked through it.
 * For finite arguments the method must not fail, must not return NULL or NaN, and must not return
 * less when any argument rises. It must be safe to call from several threads.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Monotone {}
