package dev.stairjoin.bench;

import dev.stairjoin.bench.chart.Experiments;
import dev.stairjoin.bench.match.MatchBench;
import dev.stairjoin.bench.measure.Case;
import dev.stairjoin.bench.measure.Line;
import dev.stairjoin.bench.measure.Options;
import dev.stairjoin.bench.measure.Workbench;
import dev.stairjoin.bench.text.TextBench;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;

/** The {@code bench/run} command. */
@Command(
    name = "bench/run",
    sortOptions = false,
    description = {
      "Times the same SQL on Stairjoin, DuckDB and stock Calcite, and prints a Markdown table.",
      "Times are medians, and a ratio is the rival's figure divided by ours. The naive plans build"
          + " the whole join, so they run at the smaller scale that each line states.",
      "'text [TASK]...' counts the text optimizer's extractor calls on reuters-21578 instead.",
      "'match [public|generated|scale]...' measures the record matcher instead.",
      "'spark [CASE]...' times the Spark extension against stock Spark instead.",
      "Exits with 1 if answers differ or a query fails."
    })
public final class Bench implements Callable<Integer> {
  @Parameters(paramLabel = "CASE-PREFIX", description = "The cases to run (default: all).")
  List<String> prefixes = new ArrayList<>();

  @Mixin Options options = new Options();

  @Option(
      names = "--data",
      paramLabel = "DIR",
      description = "Holds the public sets nl27k, cn15k and zomato.")
  Path data = Path.of(System.getProperty("stairjoin.data", "data"));

  @Option(names = "--list", description = "Names the cases, and runs none.")
  boolean list;

  @Option(
      names = "--charts",
      paramLabel = "DIR",
      description = "Draws the block algorithms' charts into this folder, and runs no case.")
  @Nullable Path charts;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Shows this help.")
  boolean help;

  @CommandLine.Spec CommandLine.Model.CommandSpec spec = CommandLine.Model.CommandSpec.create();

  public static void main(String[] args) {
    System.exit(new CommandLine(new Bench()).execute(args));
  }

  @Override
  public Integer call() throws Exception {
    if (!options.isValid()) {
      throw new ParameterException(
          spec.commandLine(),
          "--scale must be above 0 and at most 100, --timeout above 0, and --seconds at least 0");
    }
    PrintWriter out = spec.commandLine().getOut();
    if (prefixes.indexOf("text") == 0) {
      return TextBench.run(data, prefixes.subList(1, prefixes.size()), options.seed(), charts, out);
    }
    if (prefixes.indexOf("match") == 0) {
      return MatchBench.run(data, prefixes.subList(1, prefixes.size()), options.seed(), out);
    }
    List<Case> cases = chosen();
    if (list) {
      cases.forEach(each -> out.println(each.name()));
      return 0;
    }
    try (Workbench bench = new Workbench(options)) {
      if (charts != null) {
        Experiments.draw(bench, charts).forEach(out::println);
        return 0;
      }
      return report(cases, bench, out);
    }
  }

  /** Prints each case as it ends, goes on after a failure, and returns the exit status. */
  static int report(List<Case> cases, Workbench bench, PrintWriter out) {
    out.println(Line.header());
    boolean failed = false;
    for (Case each : cases) {
      List<Line> lines;
      try {
        lines = each.run(bench);
      } catch (Exception e) {
        lines = List.of(new Line(each.name()).fail(e.toString()));
      }
      lines.forEach(out::println);
      failed |= lines.stream().anyMatch(Line::failed);
    }
    return failed ? 1 : 0;
  }

  private List<Case> chosen() {
    List<Case> all = Cases.all(data);
    for (String prefix : prefixes) {
      if (all.stream().noneMatch(each -> each.name().startsWith(prefix))) {
        throw new ParameterException(
            spec.commandLine(), "No case starts with '" + prefix + "'. --list names them.");
      }
    }
    return all.stream()
        .filter(each -> prefixes.isEmpty() || prefixes.stream().anyMatch(each.name()::startsWith))
        .toList();
  }
}
