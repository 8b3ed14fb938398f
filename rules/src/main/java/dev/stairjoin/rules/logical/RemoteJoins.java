package dev.stairjoin.rules.logical;

import dev.stairjoin.rules.shape.Memo;
import dev.stairjoin.rules.table.HostScan;
import java.util.HashSet;
import java.util.Set;
import org.apache.calcite.adapter.jdbc.JdbcConvention;
import org.apache.calcite.adapter.jdbc.JdbcTableScan;
import org.apache.calcite.rel.RelNode;

/**
 * Finds the joins and unions that Calcite's JDBC adapter sends to one database. Taking one apart
 * would ship its whole inputs, where the database ships only the result. That is not so for a table
 * with sorted access.
 */
final class RemoteJoins {
  private RemoteJoins() {}

  static boolean runsInOneDatabase(RelNode rel) {
    Set<JdbcConvention> databases = new HashSet<>();
    return rel.getInputs().size() > 1 && isRemote(rel, databases) && databases.size() == 1;
  }

  private static boolean isRemote(RelNode rel, Set<JdbcConvention> databases) {
    if (rel instanceof JdbcTableScan && rel.getConvention() instanceof JdbcConvention database) {
      databases.add(database);
      return !HostScan.isDeclared(rel);
    }
    return !rel.getInputs().isEmpty()
        && rel.getInputs().stream().allMatch(input -> isRemote(Memo.operator(input), databases));
  }
}
