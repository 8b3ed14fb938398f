package dev.stairjoin.match.model;

import static com.google.common.base.Preconditions.checkArgument;

/** The least probabilities at which a pair is merged, and at which reviewers are asked. */
public record Bands(double mergeFrom, double askFrom) {
  public static final Bands DEFAULT = new Bands(0.9, 0.1);

  public Bands {
    checkArgument(
        0 <= askFrom && askFrom <= mergeFrom && mergeFrom <= 1, "Bands must ascend from 0 to 1");
  }

  Advice advise(double probability) {
    if (probability >= mergeFrom) {
      return Advice.MERGE;
    }
    return probability >= askFrom ? Advice.ASK : Advice.REJECT;
  }
}
