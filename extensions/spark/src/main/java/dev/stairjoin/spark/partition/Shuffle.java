package dev.stairjoin.spark.partition;

import dev.stairjoin.spark.interop.Scala;
import java.util.List;
import org.apache.spark.HashPartitioner;
import org.apache.spark.Partition;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.rdd.RDD;
import org.apache.spark.rdd.ShuffledRDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.execution.UnsafeRowSerializer;
import org.apache.spark.sql.types.DataTypes;
import scala.Tuple2;
import scala.collection.immutable.Seq;

/**
 * Rows moved by Spark's shuffle. It is built from RDDs because an exchange in a plan may be
 * coalesced or optimised away, and the inputs of a join must keep the same partitions.
 */
final class Shuffle extends ShuffledRDD<Integer, InternalRow, InternalRow> {
  private static final long serialVersionUID = 1L;

  private Shuffle(RDD<Tuple2<Integer, InternalRow>> routed, int partitions) {
    super(routed, new HashPartitioner(partitions), Scala.tag(Integer.class), Scala.ROW, Scala.ROW);
  }

  /** Moves all the rows to one partition. */
  static JavaRDD<InternalRow> gather(JavaRDD<InternalRow> rows, int columns) {
    return split(rows, columns, new Literal(0L, DataTypes.LongType), 1);
  }

  /** Sends each unsafe row of so many columns to the partition that a bound hash picks. */
  static JavaRDD<InternalRow> split(
      JavaRDD<InternalRow> rows, int columns, Expression hash, int partitions) {
    RDD<Tuple2<Integer, InternalRow>> routed =
        rows.mapToPair(
                row -> new Tuple2<>(Math.floorMod((long) hash.eval(row), partitions), row.copy()))
            .rdd();
    RDD<Tuple2<Integer, InternalRow>> moved =
        new Shuffle(routed, partitions).setSerializer(new UnsafeRowSerializer(columns, null));
    return moved.toJavaRDD().map(Tuple2::_2);
  }

  /** All tasks read the one partition of a copied input, and must not flock to its host. */
  @Override
  public Seq<String> getPreferredLocations(Partition partition) {
    return Scala.seq(List.of());
  }
}
