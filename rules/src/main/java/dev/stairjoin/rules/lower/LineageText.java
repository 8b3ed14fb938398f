package dev.stairjoin.rules.lower;

import static java.util.Objects.requireNonNull;

import dev.stairjoin.rules.lineage.Derivations;
import dev.stairjoin.rules.lineage.Origin;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.schema.impl.ScalarFunctionImpl;
import org.apache.calcite.sql.SqlCollation;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.type.InferTypes;
import org.apache.calcite.sql.type.ReturnTypes;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.validate.SqlUserDefinedFunction;
import org.apache.calcite.util.NlsString;
import org.jspecify.annotations.Nullable;

/**
 * Builds LINEAGE() as a scalar expression, so that a ranked join computes it only for the rows it
 * returns. The public methods are for generated code, and NULL stands for an event that is absent.
 */
public final class LineageText {
  private final Traced row;
  private final RexBuilder rex;
  private final RelDataType text;

  private LineageText(Traced row) {
    this.row = row;
    this.rex = row.rel().getCluster().getRexBuilder();
    this.text =
        rex.getTypeFactory()
            .createTypeWithNullability(
                rex.getTypeFactory().createSqlType(SqlTypeName.VARCHAR), true);
  }

  static RexNode of(Traced row) {
    return new LineageText(row).build();
  }

  public static @Nullable String identify(
      @Nullable String prefix, @Nullable Object part, boolean numbered, boolean first) {
    return prefix == null || part == null ? null : prefix + Origin.describe(part, numbered, first);
  }

  public static @Nullable String describe(@Nullable Object derivations, boolean enclose) {
    return derivations instanceof Derivations known ? known.describe(enclose) : null;
  }

  public static @Nullable String conjoin(@Nullable String left, @Nullable String right) {
    return left == null ? right : right == null ? left : left + " AND " + right;
  }

  public static String finish(@Nullable String all) {
    return all == null ? "TRUE" : all;
  }

  private RexNode build() {
    List<RexNode> terms = new ArrayList<>();
    for (Event event : row.events()) {
      for (Event.Source source : event.sources()) {
        if (!source.origin().hasIdentity()) {
          throw Refusal.of("LINEAGE(): " + source.label() + " has no row identity");
        }
      }
      terms.add(
          event.isMerged()
              ? call(
                  "describe",
                  column(event.identity().get(0)),
                  rex.makeLiteral(row.events().size() > 1))
              : baseRow(event, row.events().subList(0, terms.size())));
    }
    return call("finish", terms.stream().reduce((a, b) -> call("conjoin", a, b)).orElseThrow());
  }

  private RexNode baseRow(Event event, List<Event> earlier) {
    Origin origin = event.source().origin();
    RexNode term =
        rex.makeCharLiteral(new NlsString(origin.name(), "UTF-8", SqlCollation.IMPLICIT));
    for (int i = 0; i < event.identity().size(); i++) {
      RexNode part = column(event.identity().get(i));
      boolean numbered = origin.numbered().get(i);
      term = call("identify", term, part, rex.makeLiteral(numbered), rex.makeLiteral(i == 0));
    }
    List<RexNode> repeats =
        earlier.stream()
            .filter(event::isComparableTo)
            .map(other -> JoinLineage.same(row.rel(), event, other))
            .toList();
    return repeats.isEmpty()
        ? term
        : rex.makeCall(
            text,
            SqlStdOperatorTable.CASE,
            List.of(RexUtil.composeDisjunction(rex, repeats), rex.makeNullLiteral(text), term));
  }

  private RexNode column(int index) {
    return rex.makeInputRef(row.rel(), index);
  }

  private RexNode call(String method, RexNode... operands) {
    return rex.makeCall(
        text,
        new SqlUserDefinedFunction(
            new SqlIdentifier("lineage_" + method, SqlParserPos.ZERO),
            SqlKind.OTHER_FUNCTION,
            ReturnTypes.explicit(text),
            InferTypes.RETURN_TYPE,
            null,
            requireNonNull(ScalarFunctionImpl.create(LineageText.class, method))),
        List.of(operands));
  }
}
