package dev.stairjoin.spark.run;

import static dev.stairjoin.spark.interop.Scala.list;

import com.google.common.base.Throwables;
import dev.stairjoin.core.constraint.Yield;
import dev.stairjoin.core.widening.Corners;
import dev.stairjoin.spark.floor.Prefixes;
import dev.stairjoin.spark.floor.Summary;
import dev.stairjoin.spark.floor.Survey;
import dev.stairjoin.spark.interop.Catalyst;
import dev.stairjoin.spark.query.RankedQuery;
import dev.stairjoin.spark.query.Refusal;
import dev.stairjoin.spark.query.ScoreShape;
import java.util.List;
import java.util.Objects;
import org.apache.spark.SparkThrowable;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;

/**
 * One execution of a ranked join: a survey, the proof, and then rounds under the core's widening.
 * Until it returns, nothing has left it, so at any doubt it can start over with Spark's own plan.
 */
final class Search {
  /** A round scans its inputs whatever its depth, so there should be few. */
  private static final int GROWTH = 2 * Corners.GROWTH;

  /** The first round of a top-k goes no deeper than this, or than this share of the rows. */
  private static final long PILOT_ROWS = 1 << 18;

  private static final int PILOT_SHARE = 256;

  /** A floor does not cost a round, so a threshold's widening may start anywhere. */
  private static final int THRESHOLD_DEPTH = 256;

  private final RankedQuery query;
  private final Settings settings;
  private final Jobs jobs;
  private int rounds;
  private String outcome = "an input has no row that can qualify";

  Search(RankedQuery query, Settings settings, Jobs jobs) {
    this.query = query;
    this.settings = settings;
    this.jobs = jobs;
  }

  RDD<InternalRow> run() {
    try {
      Refusal.unless(!Lookups.areCheaper(query, jobs), "Spark's own plan costs only one scan");
      query.join().inputs().forEach(input -> jobs.noteFiles(input.source()));
      return query.isTopK() ? jobs.distribute(best(prove(query))) : passing();
    } catch (Refusal refusal) {
      outcome = "ran unchanged: " + refusal.reason();
    } catch (Exception e) {
      if (Throwables.getCausalChain(e).stream().noneMatch(Search::isCausedByValue)) {
        throw e;
      }
      // That row need not be one that Spark's plan computes anything for.
      outcome = "ran unchanged: an expression fails on some row";
    }
    return jobs.rows(query.join().root()).rdd();
  }

  /** What was done, for the plan's text and the log. */
  String outcome() {
    return outcome;
  }

  /** SQLSTATE's classes for bad data, for a failed UDF and for {@code raise_error}. */
  private static boolean isCausedByValue(Throwable error) {
    String state = error instanceof SparkThrowable spark ? spark.getSqlState() : null;
    return state != null && state.matches("(22|39|P0).*");
  }

  private Prefixes prove(RankedQuery ranked) {
    Refusal last = null;
    for (ScoreShape shape : ranked.shapes()) {
      List<Summary> summaries = Survey.of(ranked.join().inputs(), shape, jobs);
      try {
        return new Prefixes(ranked, shape, summaries);
      } catch (Refusal refusal) {
        last = refusal;
      }
    }
    throw Objects.requireNonNull(last);
  }

  private RDD<InternalRow> passing() {
    Round round = narrowest();
    if (round.isEmpty()) {
      return jobs.distribute(List.of());
    }
    RDD<InternalRow> results = round.all();
    note(round);
    return results;
  }

  /** Each further threshold costs a survey, so it is tried only if those before prune little. */
  private Round narrowest() {
    Round best = null;
    Refusal last = null;
    for (RankedQuery each = query; each != null; each = each.alternative()) {
      try {
        Prefixes prefixes = prove(each);
        new Corners(THRESHOLD_DEPTH).close(prefixes);
        Round round = new Round(each, prefixes, settings, jobs);
        if (round.isEmpty() || round.isSmall()) {
          return round;
        }
        best = best == null || round.share() < best.share() ? round : best;
      } catch (Refusal refusal) {
        last = refusal;
      }
    }
    if (best == null) {
      throw Objects.requireNonNull(last);
    }
    return best;
  }

  /** Each round joins whole prefixes, so the last alone gives the answer. */
  private List<InternalRow> best(Prefixes prefixes) {
    Expression score =
        Catalyst.bind(query.order().get(0).child(), list(query.join().root().output()));
    Corners corners = new Corners(pilotDepth(prefixes));
    List<InternalRow> best = List.of();
    Round joined = null;
    corners.widen(prefixes, GROWTH, 1);
    boolean widened;
    do {
      Round round = new Round(query, prefixes, settings, jobs);
      if (round.isEmpty() || round.hasSameRowsAs(joined)) {
        // Tied rows enter a prefix all at once, and it has yet to get past them.
        widened = corners.widen(prefixes, 2, 1);
      } else {
        best = round.best();
        joined = round;
        note(round);
        if (best.size() == query.limit()) {
          prefixes.cutAt(score.eval(best.get(best.size() - 1)));
        }
        widened = corners.widen(prefixes, growth(best.size()), leap(round, best.size()));
      }
    } while (widened);
    return best;
  }

  /** The depth at which a join on unique keys, with independent scores, would have its answer. */
  private long pilotDepth(Prefixes prefixes) {
    if (settings.pilotRows() > 0) {
      return settings.pilotRows();
    }
    int inputs = prefixes.shape().terms().size();
    long rows = 1;
    for (int input = 0; input < prefixes.inputCount(); input++) {
      rows = Math.max(rows, prefixes.size(input));
    }
    // A join of whole inputs would have as many results as an input has rows.
    double share = new Yield(rows, rows).growth(2 * query.limit() + 8, inputs);
    return (long)
        Math.min(Math.ceil(share * rows), (double) Math.max(PILOT_ROWS, rows / PILOT_SHARE));
  }

  /** Once there is a cut, widening stops at the depth that it calls for, however far it may go. */
  private int growth(int found) {
    return found == query.limit() ? GROWTH * GROWTH : GROWTH;
  }

  /** Rounds in between pay only if they cost much less than the whole join. */
  private int leap(Round round, int found) {
    return round.isSmall() && !round.isLopsided() ? Corners.leap(found == 0) : Integer.MAX_VALUE;
  }

  private void note(Round round) {
    rounds++;
    outcome = "%s, %s".formatted(rounds == 1 ? "1 round" : rounds + " rounds", round);
  }
}
