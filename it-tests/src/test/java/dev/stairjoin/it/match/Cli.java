package dev.stairjoin.it.match;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;

import dev.stairjoin.cli.Main;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;

/** A finished run of the {@code stairjoin} command, in this process. */
record Cli(int status, String out, String err) {
  static final Path HOTELS = Path.of("..", "examples", "hotels");

  static Cli run(Object... arguments) {
    return run(new ByteArrayOutputStream(), arguments);
  }

  static Cli run(ByteArrayOutputStream out, Object... arguments) {
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    int status = Main.run(words(arguments), InputStream.nullInputStream(), out, err);
    return new Cli(status, out.toString(UTF_8), err.toString(UTF_8));
  }

  static Cli succeed(Object... arguments) {
    Cli run = run(arguments);
    assertThat(run.err, run.status, is(0));
    return run;
  }

  /** Runs a command that must fail, and returns its message. */
  static String fail(int status, Object... arguments) {
    Cli run = run(arguments);
    assertThat(run.err, run.status, is(status));
    assertThat(run.err, run.err.lines().count(), is(1L));
    return run.err;
  }

  /** Matches the example's two files. */
  static Cli matchHotels(Object store, Object... options) {
    return succeed(
        "match",
        HOTELS.resolve("alpha.csv"),
        HOTELS.resolve("beta.csv"),
        "--unique-sources",
        "--store",
        store,
        options);
  }

  /** Flattens arrays among the arguments. */
  static String[] words(Object... arguments) {
    return Arrays.stream(arguments)
        .flatMap(a -> a instanceof Object[] more ? Arrays.stream(words(more)) : Stream.of(a))
        .map(String::valueOf)
        .toArray(String[]::new);
  }
}
