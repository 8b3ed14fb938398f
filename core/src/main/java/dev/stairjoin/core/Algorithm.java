package dev.stairjoin.core;

import java.util.Locale;

/** The ways to run a ranked join. */
public enum Algorithm {
  WIDENING,
  /** For a threshold alone. */
  THRESHOLD1,
  /** For a threshold alone. */
  THRESHOLD2,
  /** Top-k or Sorted over blocks. */
  BLOCKS;

  /** The name in settings and plans. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
