package dev.stairjoin.bench.engine;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Properties;
import org.apache.calcite.adapter.enumerable.EnumerableRules;
import org.apache.calcite.jdbc.CalciteConnection;
import org.apache.calcite.jdbc.CalcitePrepare;
import org.apache.calcite.jdbc.Driver;
import org.apache.calcite.plan.RelOptCostFactory;
import org.apache.calcite.plan.RelOptPlanner;
import org.apache.calcite.prepare.CalcitePrepareImpl;
import org.apache.calcite.schema.SchemaPlus;
import org.jspecify.annotations.Nullable;

/** Calcite's own driver over rows in memory, with no code of Stairjoin's. */
public final class StockCalcite {
  private StockCalcite() {}

  /** Prints the last column of a query over a folder, as the first act of a fresh JVM. */
  public static void main(String[] args) throws IOException, SQLException {
    try (Connection connection = connect(Path.of(args[0]));
        Statement statement = connection.createStatement();
        ResultSet result = statement.executeQuery(args[1])) {
      int last = result.getMetaData().getColumnCount();
      System.out.println(result.getMetaData().getColumnLabel(last));
      while (result.next()) {
        System.out.println(result.getString(last));
      }
    }
  }

  static Connection connect(Path folder) throws IOException, SQLException {
    Properties properties = new Properties();
    properties.setProperty("lex", "JAVA");
    Driver driver = new Driver().withPrepareFactory(WithLimitSort::new);
    Connection connection = requireNonNull(driver.connect("jdbc:calcite:", properties));
    SchemaPlus schema = connection.unwrap(CalciteConnection.class).getRootSchema();
    for (Path file : Engine.dataFiles(folder)) {
      schema.add(Engine.tableName(file), new RowTable(file));
    }
    return connection;
  }

  /** By default Calcite sorts all the rows under a LIMIT. This rule keeps only the best. */
  private static final class WithLimitSort extends CalcitePrepareImpl {
    @Override
    protected RelOptPlanner createPlanner(
        CalcitePrepare.Context context,
        org.apache.calcite.plan.@Nullable Context external,
        @Nullable RelOptCostFactory costs) {
      RelOptPlanner planner = super.createPlanner(context, external, costs);
      planner.addRule(EnumerableRules.ENUMERABLE_LIMIT_SORT_RULE);
      planner.removeRule(EnumerableRules.ENUMERABLE_LIMIT_RULE);
      return planner;
    }
  }
}
