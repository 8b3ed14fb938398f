package dev.stairjoin.core.join;

import dev.stairjoin.core.input.Expression;

/** A join key: two expressions, each of one input, that must be equal and not NULL. */
public record Equality(Expression left, Expression right) {
  public int inputs() {
    return left.inputs() | right.inputs();
  }

  /** The same equality, with the given input's side on the right. */
  public Equality towards(int input) {
    return right.input() == input ? this : new Equality(/* left= */ right, /* right= */ left);
  }
}
