package dev.stairjoin.core;

import dev.stairjoin.core.Formula.Cells;
import dev.stairjoin.core.column.Column;
import dev.stairjoin.core.column.ColumnType;
import dev.stairjoin.core.column.Table;
import dev.stairjoin.core.constraint.Strategy;
import dev.stairjoin.core.input.Expression;
import dev.stairjoin.core.input.RankedTable;
import dev.stairjoin.core.join.Branch;
import dev.stairjoin.core.join.Equality;
import dev.stairjoin.core.join.Execution;
import dev.stairjoin.core.join.Input;
import dev.stairjoin.core.join.Profile;
import dev.stairjoin.core.join.SortKey;
import dev.stairjoin.core.result.Rows;
import dev.stairjoin.core.score.NumberType;
import dev.stairjoin.core.score.Score;
import dev.stairjoin.core.score.Score.Operator;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Builds and runs a ranked join of tables (id, left key, right key, term), best score first. */
public final class JoinFixture {
  public static final int ID = 0;
  public static final int LEFT = 1;
  public static final int RIGHT = 2;
  public static final int TERM = 3;
  private static final SortKey BEST_FIRST = new SortKey(true, false, true);

  private final Operator operator;
  private final List<Table> tables = new ArrayList<>();
  private final List<Equality> equalities = new ArrayList<>();
  private final List<Expression> conditions = new ArrayList<>();
  private Branch.Threshold threshold;
  private boolean idsBreakTies;
  private long memoryLimit = 1 << 28;
  private int blockRows = 1000;
  private int scanRows = 1000;
  private Profile profile;

  /** The ids of a result's rows, and its score. */
  public record Result(List<Integer> ids, double score) {}

  /** The score folds the terms with ADD or MULTIPLY. */
  public JoinFixture(Operator operator) {
    this.operator = operator;
  }

  /** Adds an input whose left key equals the right key of the input before it. */
  public JoinFixture chain(int size, IntUnaryOperator key, IntToDoubleFunction term) {
    int input = tables.size();
    if (input > 0) {
      equalities.add(new Equality(Formula.column(input - 1, RIGHT), Formula.column(input, LEFT)));
    }
    return add(size, key::applyAsInt, term);
  }

  /** Adds an input with no join key. */
  public JoinFixture input(int size, IntToDoubleFunction term) {
    return add(size, row -> 0, term);
  }

  private JoinFixture add(int size, IntToDoubleFunction key, IntToDoubleFunction term) {
    List<Column> columns = new ArrayList<>();
    for (IntToDoubleFunction values : List.<IntToDoubleFunction>of(row -> row, key, key, term)) {
      columns.add(
          Column.of(
              ColumnType.DOUBLE, IntStream.range(0, size).mapToDouble(values).boxed().toList()));
    }
    tables.add(new Table(columns, size));
    return this;
  }

  public JoinFixture where(Predicate<Cells> condition) {
    conditions.add(Formula.of(allInputs(), condition::test));
    return this;
  }

  public JoinFixture above(double value) {
    threshold = new Branch.Threshold(value, true);
    return where(cells -> score(cells) > value);
  }

  public JoinFixture thenByIds() {
    idsBreakTies = true;
    return this;
  }

  public JoinFixture blocks(int blockRows, int scanRows) {
    this.blockRows = blockRows;
    this.scanRows = scanRows;
    return this;
  }

  public JoinFixture memoryLimit(long bytes) {
    memoryLimit = bytes;
    return this;
  }

  /** Starts a run, with a new profile. */
  public RankedJoin open(Algorithm algorithm) {
    List<Input> inputs = new ArrayList<>();
    List<Expression> outputs = new ArrayList<>();
    Score shape = new Score.Term(0, NumberType.DOUBLE);
    for (int i = 0; i < tables.size(); i++) {
      RankedTable table = new RankedTable(tables.get(i));
      inputs.add(new Input(i, table, new BitSet(), null, Formula.column(i, TERM)));
      outputs.add(Formula.column(i, ID));
      if (i > 0) {
        Score term = new Score.Term(i, NumberType.DOUBLE);
        shape = new Score.Call(operator, NumberType.DOUBLE, List.of(shape, term));
      }
    }
    List<Expression> keys = new ArrayList<>(List.of(Formula.of(allInputs(), this::score)));
    List<SortKey> order = new ArrayList<>(List.of(BEST_FIRST));
    if (idsBreakTies) {
      keys.addAll(outputs);
      order.addAll(Collections.nCopies(tables.size(), new SortKey(false, false, true)));
    }
    outputs.add(keys.get(0));
    Branch branch =
        new Branch(
            inputs,
            equalities,
            conditions,
            List.of(),
            List.of(),
            keys,
            shape,
            List.of(),
            threshold,
            outputs);
    profile = new Profile(tables.size());
    Execution execution =
        new Execution(
            memoryLimit, blockRows, scanRows, Strategy.ADAPTIVE, new AtomicBoolean(), profile);
    return new RankedJoin(List.of(branch), order, algorithm, execution);
  }

  public List<Result> top(Algorithm algorithm, long k) {
    return take(open(algorithm).ordered(0, k), Integer.MAX_VALUE);
  }

  public static List<Result> take(Rows rows, int count) {
    List<Result> results = new ArrayList<>();
    for (Object[] row; results.size() < count && (row = rows.next()) != null; ) {
      List<Integer> ids =
          Arrays.stream(row, 0, row.length - 1).map(id -> ((Double) id).intValue()).toList();
      results.add(new Result(ids, (Double) row[row.length - 1]));
    }
    return results;
  }

  /** Every result by nested loops, best first and then by ids. */
  public List<Result> exhaustive() {
    List<Result> results = new ArrayList<>();
    extend(new int[tables.size()], 0, results);
    results.sort(Comparator.comparingDouble(Result::score).reversed());
    return results;
  }

  private void extend(int[] rows, int input, List<Result> results) {
    Cells cells = (i, column) -> tables.get(i).column(column).getDouble(rows[i]);
    if (input == rows.length) {
      if (conditions.stream().allMatch(c -> (Boolean) ((Formula) c).body().apply(cells))) {
        results.add(new Result(Arrays.stream(rows).boxed().toList(), score(cells)));
      }
      return;
    }
    for (rows[input] = 0; rows[input] < tables.get(input).size(); rows[input]++) {
      if (input == 0
          || equalities.isEmpty()
          || cells.get(input - 1, RIGHT).equals(cells.get(input, LEFT))) {
        extend(rows, input + 1, results);
      }
    }
  }

  public Profile profile() {
    return profile;
  }

  /** The rows that the last run read from all inputs together. */
  public long reads() {
    return IntStream.range(0, tables.size()).mapToLong(profile::rowsRead).sum();
  }

  private int allInputs() {
    return (1 << tables.size()) - 1;
  }

  private double score(Cells cells) {
    double score = cells.get(0, TERM);
    for (int i = 1; i < tables.size(); i++) {
      score = operator == Operator.ADD ? score + cells.get(i, TERM) : score * cells.get(i, TERM);
    }
    return score;
  }
}
