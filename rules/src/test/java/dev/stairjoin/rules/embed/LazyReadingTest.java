package dev.stairjoin.rules.embed;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.greaterThanOrEqualTo;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.lessThan;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.google.common.base.Throwables;
import dev.stairjoin.core.input.ColumnOrder;
import dev.stairjoin.core.input.RowCursor;
import dev.stairjoin.core.input.SortedAccess;
import dev.stairjoin.rules.SortedTable;
import dev.stairjoin.rules.UncertainTable;
import java.sql.Connection;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import javax.sql.DataSource;
import org.apache.calcite.DataContext;
import org.apache.calcite.adapter.jdbc.JdbcSchema;
import org.apache.calcite.rel.RelCollation;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.schema.SchemaPlus;
import org.h2.jdbcx.JdbcDataSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A host's tables are read only as far as their declared order and range allow. */
public class LazyReadingTest {
  private static final int ROWS = 3000;
  private static final RelCollation BY_SCORE =
      RelCollations.of(new RelFieldCollation(2, RelFieldCollation.Direction.DESCENDING));
  private static final String JOIN = "SELECT R.ID, S.ID FROM R JOIN S ON R.K = S.K ";
  private static final String TOP = " ORDER BY R.P * S.P DESC LIMIT 10";

  /** A table with sorted access, that promises scores from {@code min} to 1. */
  public static final class Indexed extends ListTable implements SortedTable, UncertainTable {
    private final double min;
    private int open;

    Indexed(List<Object[]> rows, double min) {
      super("P", rows);
      this.min = min;
    }

    @Override
    public String confidenceColumn() {
      return "P";
    }

    @Override
    public SortedAccess sortedAccess(DataContext context) {
      open++;
      return new SortedAccess() {
        @Override
        public long rowCount() {
          return rows.size();
        }

        @Override
        public RowCursor rows() {
          Iterator<Object[]> all = scan(context).iterator();
          return () -> all.hasNext() ? all.next() : null;
        }

        @Override
        public RowCursor rows(ColumnOrder order, Object floor) {
          return rows();
        }

        @Override
        public boolean sorts(ColumnOrder order) {
          return order.descending();
        }

        @Override
        public Extremes extremes(int column) {
          return column == 2 ? new Extremes(min, 1.0, false) : null;
        }

        @Override
        public void close() {
          open = 0;
        }
      };
    }
  }

  /** A table that is stored by its declared confidence. */
  public static final class Probable extends ListTable implements UncertainTable {
    Probable(List<Object[]> rows) {
      super("P", rows, BY_SCORE);
    }

    @Override
    public String confidenceColumn() {
      return "P";
    }
  }

  private static List<Object[]> rows(long seed, double min) {
    return ListTable.bestFirst(seed, ROWS, ROWS / 2, min);
  }

  /** Returns how many rows a query pulled, having compared its answer with plain SQL's on stock. */
  private static int pulled(Host host, ListTable r, ListTable s, String sql, String plain)
      throws Exception {
    Consumer<SchemaPlus> tables =
        schema -> {
          schema.add("R", r);
          schema.add("S", s);
        };
    List<List<Object>> expected = Host.STOCK.run(tables, plain).rows();
    assertThat(expected, hasSize(10));
    r.pulled = 0;
    s.pulled = 0;
    Host.Answer answer = host.run(tables, sql);
    assertThat(answer.plan(), answer.rows(), is(expected));
    assertThat(answer.plan(), answer.isRanked(), is(true));
    return r.pulled + s.pulled;
  }

  @ParameterizedTest
  @EnumSource(names = {"HEP", "VOLCANO", "JDBC", "CLAUSES_HEP", "CLAUSES_VOLCANO", "CLAUSES_JDBC"})
  void sortedAccessIsReadOnlyAsFarAsNeeded(Host host) throws Exception {
    Indexed r = new Indexed(rows(1, 0), 0);
    String sql = JOIN + (host.name().startsWith("CLAUSES") ? "TOP-K 10" : TOP);
    assertThat(pulled(host, r, new Probable(rows(2, 0)), sql, JOIN + TOP), lessThan(ROWS / 2));
    assertThat(r.open, is(0));
  }

  @ParameterizedTest
  @EnumSource(names = {"HEP", "VOLCANO"})
  void aCollationIsUsedOnceTheQueryBoundsItsFarEnd(Host host) throws Exception {
    ListTable r = new ListTable("P", rows(1, -2), BY_SCORE);
    ListTable s = new ListTable("P", rows(2, -2), BY_SCORE);
    String bounded = JOIN + "WHERE R.P >= 0 AND S.P > 0.0" + TOP;
    assertThat(pulled(host, r, s, bounded, bounded), lessThan(ROWS / 2));
    // Here the best products are those of the last rows.
    assertThat(pulled(host, r, s, JOIN + TOP, JOIN + TOP), greaterThanOrEqualTo(2 * ROWS));
  }

  @Test
  void aBrokenPromiseIsAnError() {
    assertThat(
        failure(new Indexed(rows(1, 0), 0.999)), containsString("declared values from 0.999"));
    List<Object[]> rows = rows(1, 0);
    Collections.swap(rows, 3, 9);
    assertThat(failure(new Indexed(rows, 0)), containsString("in descending order"));
  }

  private static String failure(ListTable r) {
    Exception failure =
        assertThrows(
            Exception.class,
            () -> pulled(Host.HEP, r, new Probable(rows(2, 0)), JOIN + TOP, JOIN + TOP));
    return Throwables.getRootCause(failure).getMessage();
  }

  @ParameterizedTest
  @EnumSource(names = {"HEP", "VOLCANO", "JDBC"})
  void aJoinWithinOneDatabaseStaysThere(Host host) throws Exception {
    JdbcDataSource database = new JdbcDataSource();
    database.setURL("jdbc:h2:mem:" + host);
    try (Connection keeper = database.getConnection()) {
      String table =
          "CREATE TABLE %s AS SELECT CAST(X AS INT) ID, CAST(MOD(X, 5) AS INT) K, CAST(X / %s AS DOUBLE PRECISION) P FROM SYSTEM_RANGE(1, 30);";
      keeper.createStatement().execute(table.formatted("R", 31.0) + table.formatted("S", 37.0));
      Consumer<SchemaPlus> tables = schema -> addDatabase(schema, database);
      String join = "SELECT R.ID, S.ID FROM DB.R JOIN DB.S ON R.K = S.K ";
      for (String sql : List.of(join + TOP, join + "WHERE R.P * S.P > 0.7")) {
        Host.Answer answer = host.run(tables, sql);
        assertThat(answer.plan(), containsString("JdbcJoin"));
        assertThat(answer.plan(), answer.isRanked(), is(false));
      }
      String mixed = join + "JOIN T ON T.K = S.K ORDER BY R.P * S.P * T.P DESC, 1, 2 LIMIT 5";
      Host.Answer answer = host.run(tables, mixed);
      assertThat(answer.plan(), containsString("JdbcJoin"));
      assertThat(answer.plan(), answer.isRanked(), is(true));
      assertThat(answer.rows(), is(Host.STOCK.run(tables, mixed).rows()));
    }
  }

  private static void addDatabase(SchemaPlus schema, DataSource database) {
    schema.add("DB", JdbcSchema.create(schema, "DB", database, null, "PUBLIC"));
    schema.add("T", new ListTable("P", ListTable.bestFirst(3, 20, 5, 0)));
  }
}
