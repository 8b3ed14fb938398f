package dev.stairjoin.bench.engine;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.regex.Pattern;

/** The work that Stairjoin's EXPLAIN ANALYZE reports for a query. */
public record Work(List<Input> inputs, long peakBuffer) {
  private static final Pattern READ = Pattern.compile(": rows read (\\d+) of (\\d+)");
  private static final Pattern BUFFER = Pattern.compile("peak buffer: (\\d+)");

  /** One input of a ranked join. A block algorithm may read a row more than once. */
  public record Input(long read, long available) {}

  public static Work of(Connection stairjoin, String sql) throws SQLException {
    try (Statement statement = stairjoin.createStatement();
        ResultSet result = statement.executeQuery("EXPLAIN ANALYZE " + sql)) {
      result.next();
      String report = result.getString(1);
      return new Work(
          READ.matcher(report)
              .results()
              .map(line -> new Input(Long.parseLong(line.group(1)), Long.parseLong(line.group(2))))
              .toList(),
          BUFFER.matcher(report).results().mapToLong(line -> Long.parseLong(line.group(1))).sum());
    }
  }

  public long rowsRead() {
    return inputs.stream().mapToLong(Input::read).sum();
  }
}
