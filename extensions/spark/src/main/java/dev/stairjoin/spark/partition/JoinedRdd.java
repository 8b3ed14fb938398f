package dev.stairjoin.spark.partition;

import dev.stairjoin.spark.interop.Scala;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.Dependency;
import org.apache.spark.NarrowDependency;
import org.apache.spark.Partition;
import org.apache.spark.TaskContext;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import scala.collection.immutable.Seq;
import scala.jdk.javaapi.CollectionConverters;

/**
 * The results of a {@link PartitionJoin} in each partition. It depends on its inputs in the usual
 * way, so Spark recomputes whatever a lost executor held.
 */
final class JoinedRdd extends RDD<InternalRow> {
  private static final long serialVersionUID = 1L;

  private final PartitionJoin join;
  private final List<Parent> parents;
  private final int count;

  JoinedRdd(PartitionJoin join, List<Parent> parents) {
    super(parents.get(0).rdd().context(), Scala.<Dependency<?>>seq(parents), Scala.ROW);
    this.join = join;
    this.parents = parents;
    count =
        parents.stream().filter(p -> !p.copied).findAny().orElseThrow().rdd().getNumPartitions();
  }

  /** An input. One that is copied has a single partition, which every task reads. */
  static final class Parent extends NarrowDependency<InternalRow> {
    private static final long serialVersionUID = 1L;

    private final boolean copied;

    Parent(RDD<InternalRow> rows, boolean copied) {
      super(rows);
      this.copied = copied;
    }

    @Override
    public Seq<Object> getParents(int partition) {
      return Scala.seq(List.of(copied ? 0 : partition));
    }
  }

  private record Part(int index, List<Partition> ofParents) implements Partition {}

  @Override
  public Partition[] getPartitions() {
    return IntStream.range(0, count).mapToObj(this::part).toArray(Partition[]::new);
  }

  private Part part(int index) {
    return new Part(
        index, parents.stream().map(p -> p.rdd().partitions()[p.copied ? 0 : index]).toList());
  }

  @Override
  public scala.collection.Iterator<InternalRow> compute(Partition partition, TaskContext task) {
    List<Iterable<InternalRow>> inputs = new ArrayList<>();
    for (int input = 0; input < parents.size(); input++) {
      RDD<InternalRow> rows = parents.get(input).rdd();
      Partition own = ((Part) partition).ofParents.get(input);
      inputs.add(() -> CollectionConverters.asJava(rows.iterator(own, task)));
    }
    Iterator<InternalRow> results = new Chunks(join, inputs, task).results();
    return CollectionConverters.asScala(results);
  }
}
