package dev.stairjoin.rules.embed;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.apache.calcite.DataContext;
import org.apache.calcite.linq4j.Enumerable;
import org.apache.calcite.linq4j.Linq4j;
import org.apache.calcite.rel.RelCollation;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.schema.ScannableTable;
import org.apache.calcite.schema.Statistic;
import org.apache.calcite.schema.Statistics;
import org.apache.calcite.schema.impl.AbstractTable;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.util.ImmutableBitSet;

/** A host's table (ID, K, score), with ID as its key. It counts the rows that are pulled. */
public class ListTable extends AbstractTable implements ScannableTable {
  final List<Object[]> rows;
  private final String score;
  private final List<RelCollation> collations;
  int pulled;

  ListTable(String score, List<Object[]> rows, RelCollation... collations) {
    this.score = score;
    this.rows = rows;
    this.collations = List.of(collations);
  }

  /** Returns rows whose scores lie between {@code min} and 1, highest first. */
  static List<Object[]> bestFirst(long seed, int count, int keys, double min) {
    Random random = new Random(seed);
    double[] scores = random.doubles(count, min, 1).sorted().toArray();
    List<Object[]> rows = new ArrayList<>();
    for (int id = 0; id < count; id++) {
      rows.add(new Object[] {id, random.nextInt(keys), scores[count - 1 - id]});
    }
    return rows;
  }

  @Override
  public RelDataType getRowType(RelDataTypeFactory types) {
    return types
        .builder()
        .add("ID", SqlTypeName.INTEGER)
        .add("K", SqlTypeName.INTEGER)
        .add(score, SqlTypeName.DOUBLE)
        .nullable(true)
        .build();
  }

  @Override
  public Statistic getStatistic() {
    return Statistics.of(rows.size(), List.of(ImmutableBitSet.of(0)), collations);
  }

  @Override
  public Enumerable<Object[]> scan(DataContext context) {
    return Linq4j.asEnumerable(rows).where(row -> ++pulled > 0);
  }
}
