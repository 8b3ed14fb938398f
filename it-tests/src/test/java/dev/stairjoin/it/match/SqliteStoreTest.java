package dev.stairjoin.it.match;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.lessThan;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(120)
class SqliteStoreTest extends StoreContract {
  private int stores;

  @Override
  String newStore() {
    return folder.resolve("store" + stores++ + ".db").toString();
  }

  @Override
  Connection connect(String store) throws SQLException {
    return DriverManager.getConnection("jdbc:sqlite:" + store);
  }

  @ParameterizedTest
  @ValueSource(strings = {"plain", "store.csv", "a b;c=d?mode=memory#%41.db", ":memory:"})
  void aStoreOpensUnderAnyName(String name) throws Exception {
    Path own = Files.createDirectory(folder.resolve("own"));
    new Scored(own.resolve(name)).unsurePairs(2).close();
    assertThat(List.of(own.toFile().list()), contains(name));
    Cli count =
        Cli.succeed(own.resolve(name), "--format", "csv", "-c", "SELECT COUNT(*) n FROM pairs");
    assertThat(count.out(), is("n\n2\n"));
  }

  @Test
  void aFailedMatchMakesNoFile() throws Exception {
    Path own = Files.createDirectory(folder.resolve("own"));
    Path hotels = Cli.HOTELS.resolve("alpha.csv");
    Path blocked = Files.createDirectory(folder.resolve("blocked.csv"));
    Cli.fail(1, "match", hotels, "--store", own.resolve("s.db"), "--on", "nothing");
    Cli.fail(1, "match", hotels, "--store", own.resolve("s.db"), "--output", blocked);
    Cli.fail(2, "match", hotels, "--store", own.resolve("s.db"), "--answers", 4, "--agree", 2);
    Cli.fail(1, "review", "--store", own.resolve("s.db"), "--reviewers", "ann");
    assertThat(List.of(own.toFile().list()), is(empty()));
  }

  @Test
  void otherFilesAreNeitherTakenForAStoreNorOverwritten() throws Exception {
    Path hotels = Files.copy(Cli.HOTELS.resolve("alpha.csv"), folder.resolve("alpha.csv"));
    Path text = Files.copy(hotels, folder.resolve("text.db"));
    String other = newStore();
    try (Connection connection = connect(other);
        Statement statement = connection.createStatement()) {
      statement.execute("CREATE TABLE records (id)");
    }
    byte[] bytes = Files.readAllBytes(Path.of(other));

    assertThat(Cli.fail(1, "match", hotels, "--store", other), containsString("but not a store"));
    assertThat(Cli.fail(2, other, "-c", "SHOW TABLES"), containsString("but not a store"));
    assertThat(
        Cli.fail(1, "match", hotels, "--store", text), containsString("another kind of file"));
    assertThat(Cli.fail(2, "match", hotels, "--store", hotels), containsString("overwrite"));
    assertThat(
        Cli.fail(2, "match", hotels, "--store", newStore(), "--merged", hotels),
        containsString("overwrite"));
    assertThat(Files.readAllBytes(Path.of(other)), is(bytes));
    assertThat(Files.mismatch(text, Cli.HOTELS.resolve("alpha.csv")), is(-1L));
    assertThat(Files.mismatch(hotels, text), is(-1L));
  }

  @Test
  void aStoreSitsBesideFilesAndTakesAPrefixWhereNamesClash() throws Exception {
    db.unsurePairs(1);
    Path clash = Files.writeString(folder.resolve("records.csv"), "id,stars\na0,4\n");
    assertThat(Cli.fail(2, db.name, clash, "-c", "SHOW TABLES"), containsString("table 'records'"));
    String join = "SELECT stars, state FROM records JOIN m_pairs ON id = left_id";
    assertThat(
        Cli.succeed("m=" + db.name, clash, "--format", "csv", "-c", join).out(),
        is("stars,state\n4,pending\n"));
    assertThat(
        Cli.fail(1, db.name, "-c", "INSERT INTO pairs SELECT * FROM pairs"),
        containsString("never written"));
  }

  @Test
  void aViewOfAStoreFollowsItsAnswers() throws Exception {
    db.unsurePairs(1).require(1, 1);
    try (Connection connection = DriverManager.getConnection("jdbc:stairjoin:" + db.name);
        Statement statement = connection.createStatement()) {
      statement.execute(
          "CREATE VIEW both_states AS SELECT p.state || ' ' || t.state AS s FROM pairs p JOIN tasks t USING (task_id)");
      PreparedStatement query = connection.prepareStatement("SELECT s FROM both_states");
      for (String expected : List.of("pending created", "merged completed")) {
        try (ResultSet row = query.executeQuery()) {
          row.next();
          assertThat(row.getString(1), is(expected));
        }
        db.vote(db.task("a0", "b0"), "ann same");
      }
    }
  }

  @Test
  void aRankedJoinReadsOnlyTheBestPairs() throws Exception {
    int count = 5000;
    db.budget = 0;
    db.unsurePairs(count);
    StringBuilder offers = new StringBuilder("id,conf\n");
    IntStream.range(0, count).forEach(i -> offers.append("a%d,%s\n".formatted(i, 1.0 * i / count)));
    Path file = Files.writeString(folder.resolve("offers.csv"), offers);
    String query = "SELECT o.id FROM pairs p JOIN offers o ON o.id = p.left_id TOP-K 2";
    assertThat(
        Cli.succeed(db.name, file, "--format", "csv", "-c", query).out(), is("id\na4999\na4998\n"));
    String report = Cli.succeed(db.name, file, "-c", "EXPLAIN ANALYZE " + query).out();
    List<Integer> reads =
        Pattern.compile("rows read (\\d+) of 5000")
            .matcher(report)
            .results()
            .map(read -> Integer.valueOf(read.group(1)))
            .toList();
    assertThat(report, reads, contains(lessThan(count / 5), lessThan(count / 5)));
  }
}
