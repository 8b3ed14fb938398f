package dev.stairjoin.rules.shape;

import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.validate.SqlValidatorUtil;
import org.apache.calcite.util.Util;

/** The fields of a ranked join's inputs, numbered end to end as in any join. */
public final class Fields {
  private final List<RelNode> inputs;
  private final int[] offsets;

  public Fields(List<RelNode> inputs) {
    this.inputs = List.copyOf(inputs);
    offsets = new int[inputs.size() + 1];
    for (int i = 0; i < inputs.size(); i++) {
      offsets[i + 1] = offsets[i] + inputs.get(i).getRowType().getFieldCount();
    }
  }

  public List<RelNode> inputs() {
    return inputs;
  }

  /** The number of an input's first field. */
  public int offset(int input) {
    return offsets[input];
  }

  public int inputOf(int field) {
    int input = 0;
    while (field >= offsets[input + 1]) {
      input++;
    }
    return input;
  }

  /** A field's position in its own input. */
  public int positionOf(int field) {
    return field - offsets[inputOf(field)];
  }

  /** The bit set of the inputs that an expression reads. */
  public int inputsOf(RexNode expression) {
    int inputsRead = 0;
    for (int field : RelOptUtil.InputFinder.bits(expression)) {
      inputsRead |= 1 << inputOf(field);
    }
    return inputsRead;
  }

  /** A distinct name for each input: its table's, if it has one. */
  public List<String> inputNames() {
    List<String> names = new ArrayList<>();
    for (RelNode input : inputs) {
      RelNode source = Memo.operator(input);
      while (source.getInputs().size() == 1) {
        source = Memo.operator(source.getInput(0));
      }
      names.add(
          source instanceof TableScan scan
              ? Util.last(scan.getTable().getQualifiedName())
              : "input");
    }
    return SqlValidatorUtil.uniquify(
        names, (name, attempt, size) -> name + "_" + (attempt + 2), true);
  }

  /** Prints an expression with the names of fields in place of their numbers. */
  public String describe(RexNode expression) {
    List<String> inputNames = inputNames();
    return new Printer(
            field -> {
              RelNode input = inputs.get(inputOf(field));
              return inputNames.get(inputOf(field))
                  + "."
                  + input.getRowType().getFieldNames().get(positionOf(field));
            })
        .print(expression);
  }
}
