package dev.stairjoin.bench.text;

import dev.stairjoin.bench.chart.Chart;
import dev.stairjoin.bench.engine.Engine;
import dev.stairjoin.text.corpus.Corpus;
import dev.stairjoin.text.corpus.Document;
import dev.stairjoin.text.optimizer.Strategy;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** {@code bench/run text [TASK]...}. No time is taken, so any machine gets the same figures. */
public final class TextBench {
  private static final double RARE = 0.02;
  private static final List<String> CHARTED = List.of("minister");

  private TextBench() {}

  /**
   * Prints the table of the named tasks, or of all, and returns the exit status.
   *
   * @param charts if given, the folder to draw the models' charts into instead
   */
  public static int run(
      Path data, List<String> names, long seed, @Nullable Path charts, PrintWriter out)
      throws IOException, SQLException {
    List<String> known = Task.ALL.stream().map(Task::name).toList();
    Path folder = data.resolve("reuters-21578");
    if (!known.containsAll(names) || !Files.isDirectory(folder)) {
      out.println(
          known.containsAll(names)
              ? "No folder " + folder + ". Set --data."
              : "The tasks are " + known);
      return 2;
    }
    Corpus corpus = load(folder);
    List<String> wanted = !names.isEmpty() ? names : charts == null ? known : CHARTED;
    List<Task> tasks = Task.ALL.stream().filter(task -> wanted.contains(task.name())).toList();
    if (charts != null) {
      Files.createDirectories(charts);
      for (Task task : tasks) {
        Path file = charts.resolve("text-models-" + task.name() + ".svg");
        out.println(Files.writeString(file, chart(task, corpus, seed).svg()));
      }
      return 0;
    }
    Scorecard card = new Scorecard(out);
    for (Task task : tasks) {
      Replay extractor = Replay.of(task.extractor(), corpus);
      Trials trials = new Trials(corpus, extractor, seed);
      boolean rare = extractor.usefulShare() < RARE;
      card.add(task, extractor, trials, rare);
      if (rare) {
        card.add(task, extractor.hide(), new Trials(corpus, extractor.hide(), seed), true);
      }
    }
    return card.finish();
  }

  /** With the pattern hidden, as its literals would make three of the strategies much alike. */
  private static Chart chart(Task task, Corpus corpus, long seed) {
    Trials trials = new Trials(corpus, Replay.of(task.extractor(), corpus).hide(), seed);
    List<Trials.Outcome> learned = trials.adaptive(0.5);
    double[] recalls = IntStream.rangeClosed(1, 9).mapToDouble(tenth -> tenth / 10.0).toArray();
    Chart chart =
        new Chart(
                "Task '" + task.name() + "': measured (solid) and predicted (dashed)",
                "Recall, in percent",
                "Cost, in calls")
            .inPercent("Strategy");
    for (Strategy strategy : Strategy.values()) {
      double[] measured = trials.hindsight(strategy, recalls, Double.MAX_VALUE);
      for (int each = 0; each < recalls.length; each++) {
        double recall = recalls[each];
        double[] predicted =
            learned.stream()
                .flatMap(outcome -> outcome.report().forecasts().stream())
                .filter(forecast -> forecast.strategy() == strategy)
                .mapToDouble(forecast -> forecast.cost(recall) / forecast.callCost())
                .sorted()
                .toArray();
        double median = predicted[predicted.length / 2];
        chart.add(strategy.label(), Math.round(100 * recall), Math.round(measured[each]));
        if (Double.isFinite(median)) {
          chart.addPredicted(strategy.label(), Math.round(100 * recall), Math.round(median));
        }
      }
    }
    return chart;
  }

  private static Corpus load(Path folder) throws IOException, SQLException {
    List<Document> documents = new ArrayList<>();
    try (Connection connection = Engine.STAIRJOIN.connect(folder);
        Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery("SELECT id, body FROM documents")) {
      while (rows.next()) {
        documents.add(
            new Document(rows.getString(1), Objects.requireNonNullElse(rows.getString(2), "")));
      }
    }
    return new Corpus(documents);
  }
}
