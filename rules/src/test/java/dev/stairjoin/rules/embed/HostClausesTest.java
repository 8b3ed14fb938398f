package dev.stairjoin.rules.embed;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.stairjoin.rules.UncertainTable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Types;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.schema.SchemaPlus;
import org.apache.calcite.schema.Table;
import org.apache.calcite.schema.TableFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** The clauses mean in another engine what their plain SQL does. */
public class HostClausesTest {
  private static final String JOIN = " FROM R JOIN S ON R.K = S.K ";
  private static final String BEST = " ORDER BY R.CONF * S.P DESC NULLS LAST";

  /** R has a column named CONF. S declares its column P. */
  public static final class Factory implements TableFactory<Table> {
    @Override
    public Table create(
        SchemaPlus schema, String name, Map<String, Object> operand, RelDataType type) {
      List<Object[]> rows = ListTable.bestFirst(name.hashCode(), 40, 5, 0);
      Collections.shuffle(rows, new Random(1));
      return name.equals("R") ? new ListTable("CONF", rows) : new Declared(rows);
    }
  }

  /** A table that names its confidence column. */
  public static final class Declared extends ListTable implements UncertainTable {
    Declared(List<Object[]> rows) {
      super("P", rows);
    }

    @Override
    public String confidenceColumn() {
      return "P";
    }
  }

  private static void tables(SchemaPlus schema) {
    List.of("R", "S").forEach(t -> schema.add(t, new Factory().create(schema, t, Map.of(), null)));
  }

  private static List<List<Object>> plain(String sql) throws Exception {
    List<List<Object>> rows = Host.STOCK_JDBC.run(HostClausesTest::tables, sql).rows();
    assertThat(rows, not(empty()));
    return rows;
  }

  @ParameterizedTest
  @EnumSource(names = {"CLAUSES_HEP", "CLAUSES_VOLCANO", "CLAUSES_JDBC"})
  void clausesMeanTheirPlainSql(Host host) throws Exception {
    Map<String, String> queries =
        Map.of(
            "SELECT R.ID, CONF()" + JOIN + "TOP-K 5",
            "SELECT R.ID, R.CONF * S.P" + JOIN + BEST + " LIMIT 5",
            "SELECT S.ID" + JOIN + "ORDER BY CONF",
            "SELECT S.ID" + JOIN + BEST,
            "SELECT R.ID, S.ID" + JOIN + "CONFIDENCE THRESHOLD 0.7 ORDER BY 1, 2",
            "SELECT R.ID, S.ID" + JOIN + "WHERE R.CONF * S.P >= 0.7 ORDER BY 1, 2",
            "SELECT a.ID, CONF() FROM S a JOIN S b ON a.ID = b.ID TOP-K 3",
            "SELECT ID, P FROM S ORDER BY P DESC LIMIT 3");
    for (Map.Entry<String, String> query : queries.entrySet()) {
      Host.Answer answer = host.run(HostClausesTest::tables, query.getKey());
      assertThat(query.getKey(), answer.rows(), is(plain(query.getValue())));
      assertThat(query.getKey() + answer.plan(), answer.isRanked(), is(true));
    }
  }

  @Test
  void confidenceFlowsThroughTheViewsOfAModel(@TempDir Path folder) throws Exception {
    String model =
        """
        {version: '1.0', defaultSchema: 'REPORTS', schemas: [
          {name: 'DATA', tables: [
            {name: 'R', type: 'custom', factory: '%1$s'},
            {name: 'S', type: 'custom', factory: '%1$s'}]},
          {name: 'REPORTS', tables: [
            {name: 'PAIRS', type: 'view', path: ['DATA'], sql: 'SELECT R.ID %2$s'}]}]}
        """;
    Path file = folder.resolve("model.json");
    Files.writeString(file, model.formatted(Factory.class.getName(), JOIN));
    try (Connection connection =
        DriverManager.getConnection("jdbc:calcite:model=" + file + ";" + Host.PARSER)) {
      assertThat(
          Host.rows(
              connection.createStatement().executeQuery("SELECT ID, CONF() FROM PAIRS TOP-K 4")),
          is(plain("SELECT R.ID, R.CONF * S.P" + JOIN + BEST + " LIMIT 4")));
    }
  }

  @Test
  void parametersKeepTheirPlacesAndAreChecked() throws Exception {
    String sql = "SELECT R.ID" + JOIN + "WHERE R.K <> ? CONFIDENCE THRESHOLD ? TOP-K ?";
    try (Connection connection = Host.CLAUSES_JDBC.connect(HostClausesTest::tables);
        PreparedStatement statement = connection.prepareStatement(sql)) {
      assertThat(statement.getParameterMetaData().getParameterType(2), is(Types.DOUBLE));
      statement.setInt(1, 2);
      statement.setDouble(2, 0.5);
      statement.setLong(3, 6);
      assertThat(
          Host.rows(statement.executeQuery()),
          is(plain("SELECT R.ID" + JOIN + "WHERE R.K <> 2" + BEST + " LIMIT 6")));
      statement.setDouble(2, 1.5);
      assertThat(
          assertThrows(SQLException.class, statement::executeQuery).getMessage(),
          containsString("Bad parameter"));
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "INSERT INTO R SELECT * FROM R TOP-K 1 | work in queries only, not in INSERT",
        "CREATE VIEW V AS SELECT * FROM R TOP-K 1 | needs a jdbc:stairjoin: connection",
        "EXPLAIN ANALYZE SELECT * FROM R | needs a jdbc:stairjoin: connection",
        "SELECT * FROM R TOP 10 | TOP-K 10",
        "SELECT NOPE FROM R TOP-K 1 | Column 'NOPE' not found",
        "SELECT * FROM (VALUES 1) TOP-K 1 | CONFIDENCE BY"
      })
  void aPlainConnectionRefusesWhatItCannotDo(String sql, String message) throws Exception {
    try (Connection connection = Host.CLAUSES_JDBC.connect(HostClausesTest::tables)) {
      assertThat(
          assertThrows(SQLException.class, () -> connection.createStatement().execute(sql))
              .getMessage(),
          containsString(message));
    }
  }
}
