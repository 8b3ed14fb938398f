package dev.stairjoin.bench.match;

import dev.stairjoin.bench.match.PublicSets.Labelled;
import dev.stairjoin.match.consensus.Consensus;
import dev.stairjoin.match.model.Bands;
import dev.stairjoin.match.model.Matcher;
import dev.stairjoin.match.model.Questions;
import dev.stairjoin.match.model.ScoredPair;
import dev.stairjoin.match.record.Pair;
import dev.stairjoin.storage.Progress;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/** {@code bench/run match}: the matcher's accuracy, calibration and growth, with its defaults. */
public final class MatchBench {
  private static final List<String> PARTS = List.of("public", "generated", "scale");
  private static final int BUDGET = 50;
  private static final int GENERATED_RECORDS = 2000;
  private static final int TINY_FILES = 100;

  private final Report report;
  private final long seed;
  private Calibration calibration = new Calibration();

  private MatchBench(Report report, long seed) {
    this.report = report;
    this.seed = seed;
  }

  /** Runs the parts named, or all. Returns 1 if a target is missed, and 2 for an unknown part. */
  public static int run(Path data, List<String> parts, long seed, PrintWriter out)
      throws IOException, InterruptedException {
    if (!PARTS.containsAll(parts)) {
      out.println("The parts of 'match' are " + String.join(", ", PARTS));
      return 2;
    }
    MatchBench bench = new MatchBench(new Report(out), seed);
    for (String part : parts.isEmpty() ? PARTS : parts) {
      switch (part) {
        case "public" -> bench.publicSets(data);
        case "generated" -> bench.generatedSets();
        default -> Growth.measure(bench.report, seed);
      }
    }
    out.flush();
    return bench.report.hasMissed() ? 1 : 0;
  }

  private void publicSets(Path data) {
    if (!Files.isDirectory(data.resolve("fodors-zagats"))) {
      report.note(
          "Skipped the public sets, which " + data + " lacks. Name their folder with --data.");
      return;
    }
    PublicSets sets = new PublicSets(data);
    startTable();
    Trial restaurants = sets.fodorsZagats();
    measure("fodors-zagats", List.of(restaurants), 98);
    measure("abt-buy", List.of(sets.abtBuy()), 95);
    measure("abt-buy, half without a partner", List.of(sets.abtBuyHalf(seed)), 80);
    reviewed(restaurants, 99.5);
    measure("fodors-zagats, without --unique-sources", List.of(restaurants.withDuplicates()), 0);
    measure("abt-buy, without --unique-sources", List.of(sets.abtBuy().withDuplicates()), 0);
    calibration.print(report);
    if (Files.isDirectory(data.resolve("febrl"))) {
      startTable();
      sets.febrl().forEach(trial -> measure(trial.name(), List.of(trial), 0));
    }
    report.table("Labelled pairs", "Decided by", "Target", "F1", "Precision", "Recall", "Brier");
    labelled("geo-er, Pittsburgh", sets.geoEr("osm_fsq_pittsburgh.csv"), 0);
    labelled("geo-er, Edinburgh", sets.geoEr("osm_fsq_edinburgh.csv.gz"), 0);
    labelled("crowd-product", sets.crowdProduct(), 85);
    labelled("crowd-restaurant", sets.crowdRestaurant(), 0);
  }

  private void generatedSets() {
    GeneratedSets sets = new GeneratedSets(seed);
    startTable();
    sets.all(GENERATED_RECORDS).forEach(trial -> measure(trial.name(), List.of(trial), 0));
    for (String kind : GeneratedSets.KINDS) {
      measure(kind + ", " + TINY_FILES + " tiny files", sets.tiny(kind, TINY_FILES), 0);
    }
    calibration.print(report);
  }

  private void startTable() {
    calibration = new Calibration();
    report.table("Set", "Target", "F1", "Precision", "Recall", "False merges", "Unsure", "Brier");
  }

  private void measure(String name, List<Trial> trials, double target) {
    Accuracy accuracy = new Accuracy(0, 0, 0);
    int unsure = 0;
    int scored = 0;
    double errors = 0;
    for (Trial trial : trials) {
      List<ScoredPair> pairs = trial.matcher().score(Map.of());
      accuracy = accuracy.plus(Accuracy.ofClusters(trial, pairs, Map.of()));
      unsure += Questions.unsure(pairs).size();
      scored += pairs.size();
      errors += calibration.add(pairs, pair -> trial.isSame(pair.pair()));
    }
    report.row(
        "%s | %s | %d | %d | %.3f",
        name, cells(accuracy, target), accuracy.wrong(), unsure, errors / Math.max(1, scored));
  }

  /** Asks once about the most useful pairs, answers from the truth, and retrains. */
  private void reviewed(Trial trial, double target) {
    Matcher matcher = trial.matcher();
    Map<Pair, Boolean> verdicts = new HashMap<>();
    for (ScoredPair question : Questions.mostUseful(matcher.score(Map.of()), BUDGET)) {
      verdicts.put(question.pair(), trial.isSame(question.pair()));
    }
    List<ScoredPair> pairs = matcher.score(verdicts);
    Accuracy accuracy = Accuracy.ofClusters(trial, pairs, verdicts);
    report.row(
        "%s, %d pairs answered | %s | %d | %d |",
        trial.name(),
        verdicts.size(),
        cells(accuracy, target),
        accuracy.wrong(),
        Questions.unsure(pairs).size());
  }

  private void labelled(String name, Labelled set, double target) {
    Map<Pair, Double> scores = new HashMap<>();
    for (ScoredPair pair : Matcher.of(set.records(), false, Progress.NONE).score(Map.of())) {
      scores.put(pair.pair(), pair.probability());
    }
    decide(name, "matcher, merged pairs", set, scores, Bands.DEFAULT.mergeFrom(), 0);
    decide(name, "matcher, from 0.5", set, scores, 0.5, 0);
    if (!set.votes().isEmpty()) {
      ToDoubleFunction<Pair> prior = pair -> scores.getOrDefault(pair, 0.0);
      Map<Pair, Double> confidences = Consensus.of(set.votes(), prior).confidences();
      decide(name, "votes and matcher, from 0.5", set, confidences, 0.5, target);
    }
  }

  private void decide(
      String name, String by, Labelled set, Map<Pair, Double> scores, double from, double target) {
    Accuracy accuracy =
        Accuracy.ofLabels(set.labels(), pair -> scores.getOrDefault(pair, 0.0) >= from);
    double brier =
        set.labels().entrySet().stream()
            .mapToDouble(
                e -> Math.pow(scores.getOrDefault(e.getKey(), 0.0) - (e.getValue() ? 1 : 0), 2))
            .average()
            .orElse(0);
    report.row("%s | %s | %s | %.3f", name, by, cells(accuracy, target), brier);
  }

  private String cells(Accuracy accuracy, double target) {
    String goal = target == 0 ? "" : report.target(String.valueOf(target), accuracy.f1() >= target);
    return goal + " | " + accuracy.cells();
  }
}
