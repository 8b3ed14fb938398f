package dev.stairjoin.match.command;

import static java.util.Objects.requireNonNullElse;

import dev.stairjoin.cli.spi.UsageException;
import dev.stairjoin.match.store.Transaction;
import dev.stairjoin.match.tracker.Quorum;
import dev.stairjoin.match.tracker.Tracker;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** {@code --answers} and {@code --agree}, which both commands take. */
final class QuorumOptions {
  @Option(
      names = "--answers",
      paramLabel = "N",
      description =
          "Ask for N answers on each pair: 5 at first, and 1 suits one person. The store keeps it.")
  @Nullable Integer answers;

  @Option(
      names = "--agree",
      paramLabel = "M",
      description = "Decide once M answers agree: 4 at first, or a majority of --answers.")
  @Nullable Integer agree;

  /** Returns the quorum that the options make of the one in force. */
  Quorum resolve(Quorum present) {
    try {
      if (answers != null) {
        return new Quorum(answers, requireNonNullElse(agree, Quorum.majority(answers)));
      }
      return new Quorum(present.answers(), requireNonNullElse(agree, present.agree()));
    } catch (IllegalArgumentException e) {
      throw new UsageException(String.valueOf(e.getMessage()));
    }
  }

  boolean isGiven() {
    return answers != null || agree != null;
  }

  void applyTo(Transaction transaction) {
    if (isGiven()) {
      new Tracker(transaction, Instant.now()).require(resolve(Quorum.of(transaction)));
    }
  }
}
