package dev.stairjoin.sqllogictest;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.greaterThan;
import static org.hamcrest.Matchers.is;

import com.google.common.base.Throwables;
import java.io.IOException;
import java.security.NoSuchAlgorithmException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import net.hydromatic.sqllogictest.ISqlTestOperation;
import net.hydromatic.sqllogictest.Main;
import net.hydromatic.sqllogictest.OptionsParser;
import net.hydromatic.sqllogictest.SltSqlStatement;
import net.hydromatic.sqllogictest.SltTestFile;
import net.hydromatic.sqllogictest.SqlTestQuery;
import net.hydromatic.sqllogictest.TestStatistics;
import net.hydromatic.sqllogictest.executors.JdbcExecutor;
import org.junit.jupiter.api.Test;

/** No query of a seeded sample of sqllogictest passes on stock Calcite and fails on Stairjoin. */
class SqlLogicTest {
  private static final int FILES_PER_FAMILY = Integer.getInteger("slt.files", 3);
  private static final int QUERIES_PER_FILE = Integer.getInteger("slt.queries", 40);

  /** Stock Calcite takes minutes to plan the widest joins of the corpus. */
  private static final int MOST_TABLES = 5;

  private final Random random = new Random(Long.getLong("slt.seed", 1));
  private final OptionsParser.SuppliedOptions options =
      new OptionsParser(false, System.out, System.err).getOptions();
  private final JdbcExecutor judge = new JdbcExecutor(options, "", "", "") {};
  private final List<String> regressions = new ArrayList<>();
  private int queries;
  private int stockPasses;
  private int ourPasses;

  @Test
  void whatPassesOnStockCalcitePassesOnStairjoin() throws Exception {
    Map<String, List<String>> families = new TreeMap<>();
    for (String file : Main.getTestList().stream().sorted().toList()) {
      String family = file.replaceAll("(/\\d+)?/[^/]*$", "");
      families.computeIfAbsent(family, unused -> new ArrayList<>()).add(file);
    }
    for (List<String> family : families.values()) {
      for (String file : sample(family, FILES_PER_FAMILY)) {
        run(file);
      }
    }
    System.out.printf(
        "sqllogictest: %d queries, %d pass on stock Calcite, %d on Stairjoin, %d on stock only%n",
        queries, stockPasses, ourPasses, regressions.size());
    assertThat(String.join("\n", regressions), regressions.size(), is(0));
    assertThat(stockPasses, greaterThan(queries / 2));
  }

  private void run(String name) throws IOException, SQLException {
    SltTestFile file = new SltTestFile(name);
    file.parse(options);
    List<ISqlTestOperation> candidates =
        file.fileContents.stream()
            .filter(step -> step instanceof SqlTestQuery query && isNarrow(query))
            .toList();
    Set<ISqlTestOperation> chosen = new HashSet<>(sample(candidates, QUERIES_PER_FILE));
    try (Engines engines = new Engines()) {
      for (ISqlTestOperation step : file.fileContents) {
        if (step instanceof SltSqlStatement statement) {
          if (statement.shouldPass && !engines.execute(statement.statement)) {
            return;
          }
        } else if (chosen.contains(step)) {
          compare(engines, (SqlTestQuery) step);
        }
      }
    } catch (SQLException e) {
      regressions.add(name + ": a statement failed: " + e.getMessage());
    }
  }

  private void compare(Engines engines, SqlTestQuery query) throws SQLException {
    Optional<String> stock = failure(engines.stock(), query);
    Optional<String> ours = failure(engines.stairjoin(), query);
    queries++;
    stockPasses += stock.isEmpty() ? 1 : 0;
    ourPasses += ours.isEmpty() ? 1 : 0;
    if (stock.isEmpty() && ours.isPresent()) {
      regressions.add(query.file + ": " + query.getQuery().strip() + "\n  " + ours.get());
    }
  }

  private Optional<String> failure(Connection engine, SqlTestQuery query) {
    TestStatistics outcome = new TestStatistics(false, 0);
    try (Statement statement = engine.createStatement();
        ResultSet rows = statement.executeQuery(query.getQuery())) {
      judge.validate(query, rows, query.outputDescription, outcome);
      return outcome.getFailedTestCount() == 0 ? Optional.empty() : Optional.of("wrong result");
    } catch (SQLException
        | NoSuchAlgorithmException
        | RuntimeException
        | AssertionError
        | LinkageError e) {
      return Optional.of(Throwables.getRootCause(e).toString());
    }
  }

  private static boolean isNarrow(SqlTestQuery query) {
    return !query.getQuery().matches("(?s).*FROM\\s+(t\\d+\\s*,\\s*){" + MOST_TABLES + "}.*");
  }

  private <T> List<T> sample(List<T> all, int count) {
    List<T> shuffled = new ArrayList<>(all);
    Collections.shuffle(shuffled, random);
    return shuffled.subList(0, Math.min(count, shuffled.size()));
  }
}
