package dev.stairjoin.match.store;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import dev.stairjoin.match.model.Advice;
import dev.stairjoin.match.model.ScoredPair;
import dev.stairjoin.match.record.Pair;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The matcher's latest word on each pair. Usefulness is kept only for the pairs with a task. */
public final class Scores {
  private Scores() {}

  public static List<ScoredPair> read(Transaction transaction) {
    return transaction.list(
        "SELECT left_record, right_record, probability, advice FROM stairjoin_scores",
        row ->
            new ScoredPair(
                new Pair(row.getInt(1), row.getInt(2)),
                row.getDouble(3),
                Transaction.constant(Advice.class, row.getString(4)),
                0));
  }

  /** Replaces all scores by those that were trained on some verdicts. */
  public static void write(
      Transaction transaction, List<ScoredPair> scores, Map<Pair, Boolean> verdicts) {
    Setting.LEARNED.set(transaction, digest(verdicts));
    transaction.update("DELETE FROM stairjoin_scores");
    for (ScoredPair scored : scores) {
      transaction.queue(
          "INSERT INTO stairjoin_scores VALUES (?, ?, ?, ?)",
          scored.pair().left(),
          scored.pair().right(),
          scored.probability(),
          scored.advice());
    }
  }

  public static boolean haveLearned(Transaction transaction, Map<Pair, Boolean> verdicts) {
    return Setting.LEARNED.get(transaction, "").equals(digest(verdicts));
  }

  private static String digest(Map<Pair, Boolean> verdicts) {
    Hasher hasher = Hashing.sha256().newHasher();
    new TreeMap<>(verdicts)
        .forEach((pair, same) -> hasher.putInt(pair.left()).putInt(pair.right()).putBoolean(same));
    return hasher.hash().toString();
  }
}
