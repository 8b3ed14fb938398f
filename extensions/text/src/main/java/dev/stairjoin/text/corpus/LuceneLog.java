package dev.stairjoin.text.corpus;

import java.util.logging.Level;
import java.util.logging.Logger;

/**
 * On recent JDKs Lucene prints advice about the Vector API to standard error. It concerns vector
 * search, which is not used here.
 */
final class LuceneLog {
  /** Held here, because a logger that nobody refers to forgets its level. */
  private static final Logger VECTORS =
      Logger.getLogger("org.apache.lucene.internal.vectorization");

  private LuceneLog() {}

  static void silenceAdvice() {
    if (VECTORS.getLevel() == null) {
      VECTORS.setLevel(Level.SEVERE);
    }
  }
}
