package dev.stairjoin.spark.partition;

import com.google.common.primitives.Ints;
import dev.stairjoin.core.column.ColumnType;
import dev.stairjoin.core.column.Table;
import dev.stairjoin.core.input.Evaluator;
import dev.stairjoin.core.input.Expression;
import dev.stairjoin.core.join.Branch;
import dev.stairjoin.core.join.Equality;
import dev.stairjoin.core.join.Input;
import dev.stairjoin.core.join.SortKey;
import dev.stairjoin.spark.interop.Catalyst;
import dev.stairjoin.spark.query.Operation;
import dev.stairjoin.spark.query.RankedQuery;
import dev.stairjoin.spark.query.ScoreShape;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.jspecify.annotations.Nullable;

/** States the join of some chunks in the core's terms. Its outputs are the numbers of the rows. */
record Translation(
    PartitionJoin join, Conditions conditions, List<Chunk> chunks, TaskContext task) {

  Branch branch() {
    List<Input> inputs = new ArrayList<>();
    List<Expression> numbers = new ArrayList<>();
    BitSet hot = new BitSet();
    hot.set(0, Chunk.FIRST_KEY + join.keys().size());
    for (int input = 0; input < chunks.size(); input++) {
      NamedExpression term = join.shape().term(input);
      Expression stored =
          term == null
              ? null
              : new Stored(1 << input, Chunk.TERM, Chunk.typeOf(term.toAttribute().dataType()));
      inputs.add(new Input(input, chunks.get(input).table(), hot, null, stored));
      numbers.add(new Stored(1 << input, Chunk.NUMBER, ColumnType.INT));
    }
    List<Equality> equalities =
        join.keys().stream()
            .map(key -> new Equality(hash(key, key.left().input()), hash(key, key.right().input())))
            .toList();
    List<Expression> tests = new ArrayList<>();
    conditions
        .tests()
        .forEach(
            (read, test) ->
                tests.add(new HostExpression(read, -1, onRows(read, test), null, task)));
    List<Expression> sortValues = new ArrayList<>(List.of(score()));
    join.ranking().stream().skip(1).forEach(key -> sortValues.add(furtherKey(key)));
    Double threshold = join.threshold();
    return new Branch(
        inputs,
        equalities,
        tests,
        List.of(),
        List.of(),
        sortValues,
        join.shape().score(),
        join.shape().constants(),
        threshold == null ? null : new Branch.Threshold(threshold, false),
        numbers);
  }

  List<SortKey> sortKeys() {
    return join.ranking().stream()
        .map(
            key ->
                new SortKey(
                    RankedQuery.isDescending(key),
                    RankedQuery.hasNullsFirst(key),
                    Operation.isDistinctAsDouble(key.dataType())))
        .toList();
  }

  /** The query's own formula, on the stored terms. */
  private Expression score() {
    ScoreShape shape = join.shape();
    int[] inputs = Ints.toArray(shape.terms().keySet());
    List<UnaryOperator<Object>> restorers =
        shape.columns().stream().map(term -> Chunk.restorer(term.dataType())).toList();
    var formula = Catalyst.bind(shape.formula(), shape.columns());
    GenericInternalRow terms = new GenericInternalRow(inputs.length);
    HostExpression.Body body =
        (tables, tuple) -> {
          for (int i = 0; i < inputs.length; i++) {
            Object stored = tables[inputs[i]].column(Chunk.TERM).get(tuple[inputs[i]]);
            terms.update(i, stored == null ? null : restorers.get(i).apply(stored));
          }
          return formula.eval(terms);
        };
    return new HostExpression(
        join.inputsOf(shape.formula()), -1, body, Catalyst.ordering(formula.dataType()), task);
  }

  /** The core may read a bare column off rows that do not join, and so prunes ties by it. */
  private Expression furtherKey(SortOrder key) {
    int read = join.inputsOf(key.child());
    return new HostExpression(
        read,
        key.child() instanceof Attribute ? Chunk.NUMBER : -1,
        onRows(read, Catalyst.bind(key.child(), join.columns(read))::eval),
        Catalyst.ordering(key.dataType()),
        task);
  }

  private HostExpression.Body onRows(int read, Function<InternalRow, @Nullable Object> code) {
    RowView view = new RowView(join, chunks, read);
    return (tables, tuple) ->
        code.apply(
            view.at(input -> (int) tables[input].column(Chunk.NUMBER).getLong(tuple[input])));
  }

  private Expression hash(JoinKey key, int input) {
    return new Stored(
        1 << input, Chunk.FIRST_KEY + join.keysOf(input).indexOf(key), ColumnType.LONG);
  }

  /** A column of a chunk's table. */
  private record Stored(int inputs, int column, ColumnType type) implements Expression {
    @Override
    public Object identity() {
      return this;
    }

    @Override
    public Evaluator bind(Table[] tables) {
      return Evaluator.of(tables[input()].column(column), input());
    }
  }
}
