package dev.stairjoin.match.result;

import dev.stairjoin.match.record.Records;
import dev.stairjoin.match.record.Source;
import dev.stairjoin.match.result.Decision.Status;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** Says in a few lines where matching stands. */
public final class Summary {
  private Summary() {}

  public static List<String> of(Outcome outcome) {
    Records records = outcome.run().records();
    Map<Status, Integer> counts = new EnumMap<>(Status.class);
    outcome.decisions().forEach(decision -> counts.merge(decision.status(), 1, Integer::sum));
    long confirmed = outcome.merged().filter(d -> Outcome.REVIEWERS.equals(d.basis())).count();
    List<String> lines = new ArrayList<>();
    lines.add(
        "%s of %s make %s."
            .formatted(
                count(records.size(), "record"),
                records.sources().stream().map(Source::name).collect(Collectors.joining(", ")),
                count(outcome.entities(), "entity", "entities")));
    counts.putIfAbsent(Status.MERGED, 0);
    counts.remove(Status.APART);
    counts.forEach(
        (status, pairs) ->
            lines.add(
                String.format(
                    Locale.ROOT,
                    "%,9d %s %s",
                    pairs,
                    pairs == 1 ? "pair " : "pairs",
                    describe(status, confirmed))));
    return lines;
  }

  private static String describe(Status status, long confirmed) {
    return switch (status) {
      case MERGED ->
          confirmed == 0
              ? "merged"
              : String.format(Locale.ROOT, "merged, %,d by reviewers", confirmed);
      case PENDING -> "waiting for answers (stairjoin review)";
      case UNSURE ->
          "unsure and not asked (stairjoin match with the files, and a larger --budget or none)";
      case UNRESOLVED -> "unresolved (stairjoin review --ask-again)";
      case OVERRULED -> "overruled, to keep apart records that are known to differ";
      case DIFFERENT -> "kept apart by reviewers";
      case APART -> "kept apart";
    };
  }

  public static String count(long number, String noun) {
    return count(number, noun, noun + "s");
  }

  private static String count(long number, String one, String many) {
    return String.format(Locale.ROOT, "%,d %s", number, number == 1 ? one : many);
  }
}
