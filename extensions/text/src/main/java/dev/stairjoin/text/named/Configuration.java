package dev.stairjoin.text.named;

import static java.util.Objects.requireNonNull;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.stairjoin.core.StairjoinException;
import dev.stairjoin.storage.UserFolders;
import dev.stairjoin.text.program.Program;
import dev.stairjoin.text.program.ProgramExtractor;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/** The user's {@code extractors.yaml}, the only place where a program can be named. */
final class Configuration {
  private static final List<String> PROGRAM_KEYS =
      List.of(
          "command",
          "version",
          "fields",
          "verbatim",
          "timeout",
          "cost",
          "precision",
          "recall",
          "hints");
  private static final List<String> PATTERN_KEYS =
      List.of("pattern", "cost", "precision", "recall");
  private static final int DEFAULT_TIMEOUT_SECONDS = 60;
  private static final long MOST_SECONDS = TimeUnit.DAYS.toSeconds(1);
  private static final long MOST_COST = 1_000_000_000;

  private Configuration() {}

  static Path file() {
    String named = System.getProperty("stairjoin.config.folder");
    Path folder =
        named == null
            ? UserFolders.of("XDG_CONFIG_HOME", ".config").resolve("stairjoin")
            : Path.of(named).toAbsolutePath();
    return folder.resolve("extractors.yaml");
  }

  static List<Declaration> read() {
    List<Declaration> all = new ArrayList<>();
    Section.allIn(file()).forEach((name, section) -> all.add(declaration(name, section)));
    return all;
  }

  private static Declaration declaration(String name, Section section) {
    if (!name.matches("\\w[\\w-]{0,63}") || name.equals("words")) {
      throw section.error(
          "",
          "'"
              + name
              + "' cannot name an extractor: use up to 64 letters, digits, _ and -, other than 'words'");
    }
    Declaration own = section.has("pattern") ? pattern(section) : program(name, section);
    return new Declaration(
        name,
        own.extractor(),
        section.number("cost", own.cost(), MOST_COST),
        section.number("precision", own.precision(), 1),
        section.number("recall", own.recall(), 1),
        section.has("hints") ? section.list("hints") : own.hints(),
        own.verbatim());
  }

  private static Declaration pattern(Section section) {
    section.allowOnly(PATTERN_KEYS);
    String pattern = section.text("pattern");
    try {
      return Declaration.ofPattern(pattern);
    } catch (StairjoinException e) {
      throw section.error("pattern", String.valueOf(e.getMessage()));
    }
  }

  private static Declaration program(String name, Section section) {
    section.allowOnly(PROGRAM_KEYS);
    List<String> command = command(section);
    List<String> fields = section.list("fields");
    if (fields.isEmpty() || fields.stream().anyMatch(field -> field.contains(","))) {
      throw section.error("fields", "fields must be a list such as [name, country]");
    }
    List<String> verbatim = section.has("verbatim") ? section.list("verbatim") : List.of();
    if (!fields.containsAll(verbatim)) {
      throw section.error("verbatim", "verbatim must list some of the fields " + fields);
    }
    double seconds = section.number("timeout", DEFAULT_TIMEOUT_SECONDS, MOST_SECONDS);
    Program program =
        new Program(
            name,
            section.text("version"),
            command,
            requireNonNull(file().getParent()),
            fields,
            Duration.ofMillis((long) Math.ceil(seconds * 1000)));
    return Declaration.of(new ProgramExtractor(program), Set.copyOf(verbatim));
  }

  /** No shell sees the command, so a line is only split at its spaces. */
  private static List<String> command(Section section) {
    List<String> words = section.list("command");
    if (words.isEmpty()
        || (!section.isList("command")
            && CharMatcher.anyOf("'\"\\|&;<>$~").matchesAnyOf(words.get(0)))) {
      throw section.error(
          "command",
          "no shell reads the command, so write it as a list of words: [python3, my script.py]");
    }
    return section.isList("command")
        ? words
        : Splitter.on(' ').omitEmptyStrings().splitToList(words.get(0));
  }
}
