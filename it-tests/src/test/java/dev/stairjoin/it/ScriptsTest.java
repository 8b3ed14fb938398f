package dev.stairjoin.it;

import static org.junit.jupiter.api.Assertions.assertIterableEquals;

import java.io.IOException;
import java.io.StringReader;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.util.List;
import java.util.stream.Stream;
import net.hydromatic.quidem.Quidem;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs the Quidem scripts, which keep queries, their rows and their plans together. What each
 * printed is left in {@code target/sql}, to be compared with the script or copied over it.
 */
class ScriptsTest {
  static List<Path> scripts() throws IOException {
    try (Stream<Path> files = Files.list(Path.of("src/test/resources/sql"))) {
      return files.sorted().toList();
    }
  }

  @ParameterizedTest
  @MethodSource("scripts")
  void printsWhatItSays(Path script) throws IOException {
    String expected = Files.readString(script);
    StringWriter printed = new StringWriter();
    Quidem.Config config =
        Quidem.configBuilder()
            .withReader(new StringReader(expected))
            .withWriter(printed)
            .withConnectionFactory(
                (name, reference) ->
                    reference ? null : DriverManager.getConnection("jdbc:stairjoin:"))
            .build();
    new Quidem(config).execute();
    Path copy = Files.createDirectories(Path.of("target/sql")).resolve(script.getFileName());
    Files.writeString(copy, printed.toString());
    assertIterableEquals(
        expected.lines().toList(), printed.toString().lines().toList(), "See " + copy);
  }
}
