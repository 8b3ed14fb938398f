package dev.stairjoin.rules.logical;

import com.google.common.collect.ImmutableList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.calcite.rex.RexNode;

/**
 * An inner join of some of a {@link ConfidenceJoin}'s inputs, with a projection.
 *
 * @param conjuncts all that its rows satisfy, whether it came from ON or WHERE
 * @param sortKeys the score, then any further sort keys
 */
public record FlatJoin(
    List<Integer> inputs,
    List<RexNode> conjuncts,
    List<Absence> absences,
    List<RexNode> outputs,
    List<RexNode> sortKeys) {

  /** The demand that no row of an input satisfies all of some conjuncts. */
  public record Absence(int input, List<RexNode> conjuncts) {}

  FlatJoin withOutputs(List<RexNode> outputs) {
    return new FlatJoin(inputs, conjuncts, absences, outputs, sortKeys);
  }

  FlatJoin withSortKeys(List<RexNode> sortKeys) {
    return new FlatJoin(inputs, conjuncts, absences, outputs, sortKeys);
  }

  FlatJoin withConjuncts(List<RexNode> conjuncts) {
    return new FlatJoin(inputs, conjuncts, absences, outputs, sortKeys);
  }

  FlatJoin where(List<RexNode> more) {
    return withConjuncts(concat(conjuncts, more));
  }

  FlatJoin without(Absence absence) {
    return new FlatJoin(inputs, conjuncts, concat(absences, List.of(absence)), outputs, sortKeys);
  }

  FlatJoin cross(FlatJoin other) {
    return new FlatJoin(
        concat(inputs, other.inputs),
        concat(conjuncts, other.conjuncts),
        concat(absences, other.absences),
        concat(outputs, other.outputs),
        List.of());
  }

  /** Rewrites every expression. */
  FlatJoin map(UnaryOperator<RexNode> rewrite) {
    return new FlatJoin(
        inputs,
        map(conjuncts, rewrite),
        absences.stream().map(a -> new Absence(a.input, map(a.conjuncts, rewrite))).toList(),
        map(outputs, rewrite),
        map(sortKeys, rewrite));
  }

  /** The expressions that are evaluated before a row is known to be returned. */
  public Stream<RexNode> joinExpressions() {
    return Stream.concat(
        Stream.concat(conjuncts.stream(), sortKeys.stream()),
        absences.stream().flatMap(absence -> absence.conjuncts.stream()));
  }

  private static List<RexNode> map(List<RexNode> list, UnaryOperator<RexNode> rewrite) {
    return list.stream().map(rewrite).toList();
  }

  static <T> List<T> concat(List<T> a, List<T> b) {
    return ImmutableList.<T>builder().addAll(a).addAll(b).build();
  }
}
