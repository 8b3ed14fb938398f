package dev.stairjoin.match.command;

import com.google.common.base.Strings;
import dev.stairjoin.cli.spi.Console;
import dev.stairjoin.cli.spi.Subcommand;
import dev.stairjoin.cli.spi.UsageException;
import dev.stairjoin.match.channel.Desk;
import dev.stairjoin.match.channel.csv.Batch;
import dev.stairjoin.match.channel.csv.CsvChannel;
import dev.stairjoin.match.channel.sqs.QueueUrl;
import dev.stairjoin.match.channel.sqs.SqsChannel;
import dev.stairjoin.match.channel.web.Address;
import dev.stairjoin.match.channel.web.WebChannel;
import dev.stairjoin.match.result.Summary;
import dev.stairjoin.match.store.Store;
import dev.stairjoin.match.store.Transaction;
import dev.stairjoin.match.tracker.Question;
import dev.stairjoin.match.tracker.Quorum;
import dev.stairjoin.match.tracker.Task;
import dev.stairjoin.match.tracker.Tracker;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code stairjoin review}: opens one of the channels on a store. */
@Command(
    name = "review",
    customSynopsis = {
      "stairjoin review --store DB --reviewers NAMES [--listen ADDRESS]",
      "       stairjoin review --store DB [--results FILE]... [--export FILE]",
      "       stairjoin review --store DB --task-queue URL --answer-queue URL"
    },
    description = {
      "Asks people about the pairs that stairjoin match is unsure of.",
      "They answer on a web page, in the CSV files of Mechanical Turk or Turkle, or over Amazon SQS."
    },
    sortOptions = false)
public final class ReviewCommand implements Subcommand {
  /** Work that has left the building may never come back. The page is always there. */
  private static final Duration OUTSIDE_LIFETIME = Duration.ofDays(7);

  @Option(
      names = "--store",
      required = true,
      paramLabel = "DB",
      description = "The store that stairjoin match made.")
  String storeName = "";

  @Option(
      names = "--reviewers",
      split = ",",
      paramLabel = "NAME",
      description = "Serve the page, and print a private link for each.")
  List<String> reviewers = new ArrayList<>();

  @Option(
      names = "--listen",
      paramLabel = "ADDRESS",
      description = "HOST, PORT or HOST:PORT. By default 127.0.0.1, on the port used last.")
  @Nullable String listen;

  @Option(names = "--new-links", description = "Replace these reviewers' links.")
  boolean newLinks;

  @Option(
      names = "--export",
      paramLabel = "FILE",
      description = "Write the tasks not yet exported as a CSV batch.")
  @Nullable Path export;

  @Option(names = "--all", description = "Export every open task, also if it was before.")
  boolean all;

  @Option(
      names = "--template",
      paramLabel = "FILE",
      description = "Write the batch's HTML template.")
  @Nullable Path template;

  @Option(
      names = "--results",
      paramLabel = "FILE",
      description = "Read answers from a results CSV.")
  List<Path> results = new ArrayList<>();

  @Option(names = "--task-queue", paramLabel = "URL", description = "Send tasks to this SQS queue.")
  @Nullable String taskQueue;

  @Option(
      names = "--answer-queue",
      paramLabel = "URL",
      description = "Take answers from this one, until no task is open.")
  @Nullable String answerQueue;

  @Mixin QuorumOptions quorum = new QuorumOptions();

  @Option(
      names = "--budget",
      paramLabel = "N",
      description = "Ask about only the N most useful of the open tasks.")
  @Nullable Integer budget;

  @Option(
      names = "--expire",
      paramLabel = "TIME",
      description = "Ask again after, say, 90m, 12h or 3d. By default 7d, and never for the page.")
  @Nullable String expire;

  @Option(names = "--ask-again", description = "Reopen the unresolved tasks.")
  boolean askAgain;

  @Override
  public void run(Console console) throws IOException {
    boolean web = !reviewers.isEmpty();
    boolean csv = export != null || !results.isEmpty();
    boolean sqs = taskQueue != null || answerQueue != null;
    require(
        Collections.frequency(List.of(web, csv, sqs), true) == 1,
        "Choose one way to ask: --reviewers, --export and --results, or --task-queue and"
            + " --answer-queue. To use several, run one stairjoin review for each");
    require(web || (listen == null && !newLinks), "--listen and --new-links need --reviewers");
    require(export != null || (template == null && !all), "--template and --all need --export");
    require(budget == null || budget >= 0, "--budget must be 0 or more, not " + budget);
    Duration lifetime = expire != null ? duration(expire) : web ? null : OUTSIDE_LIFETIME;
    try (Store store = Store.open(storeName);
        Review review = new Review(store, Store.open(storeName), console)) {
      if (web) {
        servePage(store, review, lifetime, console);
      } else if (sqs) {
        serveQueues(store, review, lifetime, console);
      } else {
        exchangeFiles(store, review, lifetime, console);
      }
    }
  }

  private void servePage(Store store, Review review, @Nullable Duration lifetime, Console console)
      throws IOException {
    Address address =
        listen == null
            ? Address.DEFAULT
            : Address.parse(listen)
                .orElseThrow(
                    () ->
                        new UsageException(
                            "--listen takes HOST, PORT or HOST:PORT, not " + listen));
    Panel panel = new Panel(reviewers);
    Desk.Terms terms = prepare(store, lifetime, console, panel::requireQuorum);
    WebChannel channel =
        new WebChannel(store, address, panel.names(), newLinks, terms.wanted(), console::note);
    try (Desk desk = new Desk(store, channel, terms, console::note)) {
      desk.post(false);
      int width = panel.names().stream().mapToInt(String::length).max().orElseThrow();
      for (Map.Entry<String, String> link : channel.links().entrySet()) {
        console.out().write(Strings.padEnd(link.getKey(), width + 2, ' ') + link.getValue() + "\n");
      }
      console.out().flush();
      console.note("Give each reviewer their own link. Ctrl-C stops, and loses nothing.");
      int answers = store.read(Quorum::of).answers();
      if (panel.names().size() < answers) {
        console.note("A pair on which they disagree waits until it has " + answers + " answers.");
      }
      review.serve(desk, /* untilDone= */ false);
    }
  }

  private void serveQueues(
      Store store, Review review, @Nullable Duration lifetime, Console console) {
    QueueUrl tasks = queue("--task-queue", taskQueue);
    QueueUrl answers = queue("--answer-queue", answerQueue);
    require(!tasks.equals(answers), "Tasks and answers need a queue each");
    Desk.Terms terms = prepare(store, lifetime, console, transaction -> {});
    Desk desk =
        new Desk(store, new SqsChannel(tasks, answers, console::note), terms, console::note);
    review.serve(desk, /* untilDone= */ true);
  }

  private void exchangeFiles(
      Store store, Review review, @Nullable Duration lifetime, Console console) {
    Targets targets = new Targets(store.location(), results);
    targets.add("--export", export);
    targets.add("--template", template);
    Batch batch =
        export == null ? null : new Batch(export, template, store.read(Question::columns));
    CsvChannel channel = new CsvChannel(batch, results, console.progress());
    Desk.Terms terms = prepare(store, lifetime, console, transaction -> {});
    Desk desk = new Desk(store, channel, terms, console::note);
    desk.collect();
    desk.expire();
    if (export != null) {
      int posted = desk.post(all);
      console.note(
          "Wrote %s to %s.%s"
              .formatted(
                  Summary.count(posted, "task"),
                  export,
                  posted < desk.open()
                      ? " The other open tasks were exported before, and --all includes them."
                      : ""));
      if (posted > 0) {
        console.note(
            "Ask for "
                + Summary.count(store.read(Quorum::of).answers(), "assignment")
                + " of each.");
      }
    }
    review.conclude(desk);
  }

  /** Applies the options that every channel shares, unless a check of their effect throws. */
  private Desk.Terms prepare(
      Store store, @Nullable Duration lifetime, Console console, Consumer<Transaction> check) {
    int reopened =
        store.write(
            transaction -> {
              int count = askAgain ? new Tracker(transaction, Instant.now()).askAgain() : 0;
              quorum.applyTo(transaction);
              check.accept(transaction);
              return count;
            });
    if (askAgain) {
      console.note("Reopened " + Summary.count(reopened, "unresolved task") + ".");
    }
    if (budget == null) {
      return new Desk.Terms(task -> true, lifetime);
    }
    Set<String> chosen =
        store.read(Task::open).stream().limit(budget).map(Task::id).collect(Collectors.toSet());
    return new Desk.Terms(chosen::contains, lifetime);
  }

  private static QueueUrl queue(String option, @Nullable String url) {
    return Optional.ofNullable(url)
        .flatMap(QueueUrl::parse)
        .orElseThrow(
            () ->
                new UsageException(
                    option + " needs a URL such as https://sqs.REGION.amazonaws.com/ACCOUNT/NAME"));
  }

  private static Duration duration(String text) {
    require(
        text.matches("(?i)[1-9][0-9]{0,5}[smhd]"),
        "--expire takes a time such as 30s, 90m, 12h or 3d, not " + text);
    return Duration.parse((text.matches("(?i).*d") ? "P" : "PT") + text);
  }

  private static void require(boolean condition, String message) {
    if (!condition) {
      throw new UsageException(message);
    }
  }
}
