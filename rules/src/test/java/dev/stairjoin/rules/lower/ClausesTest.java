package dev.stairjoin.rules.lower;

import static dev.stairjoin.rules.lower.Examples.cases;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;
import static org.hamcrest.Matchers.startsWith;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.stairjoin.core.StairjoinException;
import dev.stairjoin.sql.LiftedLiteral;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlCharStringLiteral;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNumericLiteral;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.util.SqlShuttle;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What each clause does, with literals and with parameters. */
class ClausesTest {
  private final NaiveDatabase database = Examples.database();

  @TestFactory
  Stream<DynamicTest> thresholdAndTopK() {
    return cases(
        """
        SELECT a, b FROM pairs CONFIDENCE THRESHOLD 0.56 => 1 1
        SELECT a, b FROM pairs CONFIDENCE THRESHOLD 0.5600000000001 =>
        SELECT a, b FROM pairs WHERE CONF() >= 0.56 =>
        SELECT id FROM r WHERE id = 3 OR id = 1 CONFIDENCE THRESHOLD 0.5 => 1
        SELECT id FROM r TOP-K 0 =>
        SELECT id FROM r TOP-K 5 CONFIDENCE THRESHOLD 0.5 => 2; 1
        SELECT id FROM r TOP-K 2 ORDER BY id => 1; 2
        SELECT id FROM r TOP-K 2 ORDER BY CONF() ASC => 1; 2
        SELECT id FROM r TOP-K 2 ORDER BY k DESC LIMIT 1 => 2
        SELECT id FROM r TOP-K 2 OFFSET 1 => 1
        SELECT id FROM twins TOP-K 1 ORDER BY CONF, id DESC => 2
        SELECT id FROM twins ORDER BY CONF() DESC, id DESC TOP-K 1 => 2
        SELECT id FROM twins TOP-K 1 ORDER BY conf DESC, id DESC => 2
        WITH w AS (TABLE r) SELECT id FROM w TOP-K 2 ORDER BY k => 1; 2
        (SELECT id FROM r ORDER BY id DESC LIMIT 2) TOP-K 1 => 2
        SELECT r.id, s.id FROM r, s UNION ALL SELECT r.id, 0 FROM r TOP-K 2 => 2 0; 2 1
        TABLE r TOP-K 1 => 2 y 0.9
        """);
  }

  @TestFactory
  Stream<DynamicTest> confidenceBy() {
    return cases(
        """
        SELECT CONF() FROM r JOIN s USING (k) CONFIDENCE BY LEAST(conf, confidence) TOP-K 2 => 0.7; 0.5
        SELECT CONF() FROM c CONFIDENCE BY stars * 2 CONFIDENCE THRESHOLD -4 ORDER BY CONF => 10; 8; -4
        SELECT id FROM c CONFIDENCE BY stars CONFIDENCE THRESHOLD 4.000000000000001 => 3
        SELECT id FROM c CONFIDENCE BY -p CONFIDENCE THRESHOLD -0.25 => 2
        SELECT id FROM scaled CONFIDENCE BY conf TOP-K 1 => 2
        SELECT id FROM r CONFIDENCE BY 1 - CONF() TOP-K 1 => 3
        SELECT -stars AS stars FROM c CONFIDENCE BY stars TOP-K 1 => -5
        SELECT id FROM c WHERE conf < 0 CONFIDENCE BY stars => 2
        SELECT id FROM c CONFIDENCE BY 7 TOP-K 3 ORDER BY CONF, id DESC => 3; 2; 1
        SELECT id FROM r CONFIDENCE BY (SELECT p FROM c WHERE c.id = r.id) TOP-K 1 => 3
        SELECT conf FROM (SELECT CONF() FROM c CONFIDENCE BY stars TOP-K 1) => 5
        SELECT id FROM c CONFIDENCE BY k !> column 32: CONFIDENCE BY needs a numeric expression
        SELECT id FROM c CONFIDENCE BY SUM(p) !> illegal in CONFIDENCE BY clause
        """);
  }

  @TestFactory
  Stream<DynamicTest> orderByConf() {
    return cases(
        """
        SELECT id FROM r ORDER BY CONF => 2; 1; 3
        SELECT id FROM r ORDER BY conf() => 2; 1; 3
        SELECT id FROM s ORDER BY k DESC, conf => 3; 1; 2
        SELECT id FROM gaps ORDER BY conf NULLS FIRST => 1; 2; 3
        SELECT r.conf FROM r JOIN s ON r.id = s.id ORDER BY conf => 0.7; 0.9; 0.4
        SELECT id, 1 - conf AS conf FROM r ORDER BY CONF => 3 0.6; 1 0.3; 2 0.1
        SELECT *, id AS conf FROM r ORDER BY CONF() LIMIT 1 => 3 z 0.4 3
        SELECT id AS conf FROM r TOP-K 2 ORDER BY CONF => 2; 1
        SELECT id AS conf FROM r UNION ALL SELECT 9 FROM s ORDER BY conf LIMIT 1 => 9
        (SELECT CONF() FROM c CONFIDENCE BY stars) UNION ALL SELECT 0 ORDER BY conf => 5; 4; 0; -2
        SELECT id FROM r ORDER BY conf ASC => 3; 1; 2
        SELECT id FROM r ORDER BY "conf" => 3; 1; 2
        SELECT id FROM r ORDER BY r.conf => 3; 1; 2
        SELECT a, b FROM pairs ORDER BY conf ASC => 2 3; 1 2; 1 1
        SELECT p AS conf FROM c ORDER BY conf => 0.25; 0.5; 1
        SELECT id FROM worded ORDER BY conf => 2; 1
        SELECT a AS conf FROM pairs ORDER BY conf LIMIT 1 => 2
        """);
  }

  @Test
  void namesTheColumnConfAndKeepsDuplicates() {
    RelDataType row =
        database.lower(NaiveDatabase.parse("SELECT r.conf, CONF() FROM r ORDER BY k")).rowType();
    assertThat(row.getFieldNames(), is(List.of("conf", "conf")));
    assertThat(row.getFieldList().get(1).getType().getSqlTypeName(), is(SqlTypeName.DOUBLE));
  }

  @Test
  void topKIsOneSortOverTheProduct() {
    assertThat(
        database.plan("SELECT CONF() FROM r, s ORDER BY CONF TOP-K 3"),
        startsWith(
            "LogicalSort(sort0=[$0], dir0=[DESC-nulls-last], fetch=[3])\n  LogicalProject(conf=[*($2, $5)])"));
  }

  @Test
  void aLongInListRuns() {
    String list =
        IntStream.range(3, 3000).mapToObj(String::valueOf).collect(Collectors.joining(", "));
    assertThat(
        database.run("SELECT id, CONF() FROM r WHERE id IN (" + list + ") TOP-K 1"), is("3 0.4"));
  }

  @Test
  void plainSqlGetsNoLineage() {
    assertThat(
        database.plan("SELECT id FROM (SELECT id, conf FROM r)"),
        is("LogicalProject(id=[$0])\n  NumberingScan(table=[[r]])\n"));
  }

  @Test
  void parametersKeepTheirOrderAndAreChecked() {
    String sql = "SELECT a, b FROM pairs WHERE a < ? TOP-K ? CONFIDENCE THRESHOLD ? LIMIT ?";
    List<Parameter> parameters = database.lower(NaiveDatabase.parse(sql)).parameters();
    assertThat(
        parameters.stream().map(p -> p.role() + " " + p.type()).toList(),
        is(List.of("VALUE INTEGER", "COUNT INTEGER", "PROBABILITY DOUBLE", "COUNT INTEGER")));
    assertThat(database.run(sql, 5, 2L, new BigDecimal("0.56"), 9), is("1 1"));
    for (Object bad : Arrays.asList(null, -1, 1.5, 3_000_000_000L, Double.NaN, "x")) {
      assertThat(
          assertThrows(StairjoinException.class, () -> parameters.get(1).check(bad)).getMessage(),
          containsString("whole number"));
      assertThat(
          assertThrows(StairjoinException.class, () -> parameters.get(2).check(bad)).getMessage(),
          containsString("from 0 to 1"));
    }
  }

  @Test
  void aBoundThresholdComparesExactlyWithAnExactScore() {
    String sql = "SELECT id FROM c CONFIDENCE BY stars CONFIDENCE THRESHOLD ?";
    assertThat(database.run(sql, new BigDecimal("4.000000000000001")), is("3"));
    assertThat(database.run(sql, 4), is("1; 3"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT a FROM pairs WHERE b < 2.5 CONFIDENCE THRESHOLD 0.35 TOP-K 2 LIMIT 5 OFFSET 1",
        "SELECT id / 2, id * 0.50, 7 FROM c WHERE id = '3' CONFIDENCE BY stars CONFIDENCE THRESHOLD 45e-1",
        "SELECT id FROM r WHERE k IN ('x', 'zz') AND conf BETWEEN 0 AND 0.8 TOP-K 1"
      })
  void liftedLiteralsBehaveAsTheLiterals(String sql) {
    List<Object> values = new ArrayList<>();
    SqlNode lifted =
        NaiveDatabase.parse(sql)
            .accept(
                new SqlShuttle() {
                  @Override
                  public SqlNode visit(SqlLiteral literal) {
                    if (literal instanceof SqlNumericLiteral number) {
                      values.add(
                          number.isInteger()
                              ? (Object) number.intValue(true)
                              : number.bigDecimalValue());
                    } else if (literal instanceof SqlCharStringLiteral) {
                      values.add(literal.toValue());
                    } else {
                      return literal;
                    }
                    return new LiftedLiteral(values.size() - 1, literal);
                  }
                });
    LoweredQuery query = database.lower(lifted);
    assertThat(query.rowType(), is(database.lower(NaiveDatabase.parse(sql)).rowType()));
    assertThat(database.run(sql), not(""));
    assertThat(database.run(query, values.toArray()), is(database.run(sql)));
  }

  @Test
  void refusesBadViews() {
    assertThat(
        failure(() -> database.view("v", "SELECT id FROM r TOP-K ?")), containsString("parameter"));
    assertThat(
        failure(() -> database.view("v", "SELECT id, id FROM r")),
        containsString("two columns named id"));
    assertThat(
        failure(() -> database.view("v", "SELECT id FROM r", "a", "b")),
        containsString("names 2 columns"));
    database.view("best", "SELECT n FROM best");
    assertThat(
        failure(() -> database.run("TABLE best")), containsString("View best refers to itself"));
    database.table("s", "id BIGINT, k VARCHAR");
    assertThat(failure(() -> database.run("TABLE pairs")), containsString("Create the view again"));
  }

  private static String failure(Runnable action) {
    return assertThrows(StairjoinException.class, action::run).getMessage();
  }
}
