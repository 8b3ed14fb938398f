package dev.stairjoin.example;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.everyItem;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.lessThan;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.calcite.schema.SchemaPlus;
import org.apache.calcite.tools.Frameworks;
import org.junit.jupiter.api.Test;

class TripsTest {
  @Test
  void readsLittleOfItsTables() {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Trips.run(new PrintStream(out, true, UTF_8));
    String text = out.toString(UTF_8);
    assertThat(text.lines().filter(line -> line.startsWith("  [hotel ")).toList(), hasSize(6));
    List<Integer> read =
        Pattern.compile("read (\\d+) of")
            .matcher(text)
            .results()
            .map(match -> Integer.valueOf(match.group(1)))
            .toList();
    assertThat(read, hasSize(2));
    assertThat(read, everyItem(lessThan(5000)));
  }

  @Test
  void ranksByTheDeclaredConfidence() {
    Places places = new Places();
    places.add("a", 1, 0.5);
    places.add("b", 1, 0.75);
    places.add("c", 2, 1);
    SchemaPlus schema = Frameworks.createRootSchema(true);
    schema.add("p", places);
    assertThat(
        new Engine(schema).query("SELECT name, CONF() FROM p TOP-K 2"),
        is(List.of(List.of("c", 1.0), List.of("b", 0.75))));
  }
}
