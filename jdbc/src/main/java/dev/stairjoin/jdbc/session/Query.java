package dev.stairjoin.jdbc.session;

import dev.stairjoin.core.StairjoinException;
import dev.stairjoin.jdbc.attach.Snapshots;
import dev.stairjoin.jdbc.cache.Shape;
import dev.stairjoin.jdbc.cache.Template;
import dev.stairjoin.jdbc.call.Jobs;
import dev.stairjoin.jdbc.call.StatementCalls;
import dev.stairjoin.jdbc.catalog.StatementSchema;
import dev.stairjoin.jdbc.dialect.Values;
import dev.stairjoin.rules.Plan;
import dev.stairjoin.rules.Settings;
import dev.stairjoin.rules.lower.Parameter;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.calcite.DataContext;
import org.apache.calcite.linq4j.Enumerable;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.jspecify.annotations.Nullable;

/**
 * A planned query, and what it was planned against.
 *
 * @param freeParameters those whose place in the plan does not depend on a literal's type
 */
record Query(
    Session session,
    Settings settings,
    StatementSchema schema,
    @Nullable StatementCalls calls,
    Plan plan,
    RelDataType rowType,
    List<Parameter> parameters,
    Set<Integer> freeParameters) {

  boolean isCurrent() {
    return settings.equals(session.settings())
        && schema.isCurrent()
        && (calls == null || calls.isCurrent());
  }

  List<RelDataType> parameterTypes() {
    return parameters.stream().map(Parameter::type).toList();
  }

  Command command() {
    return new Command(
        rowType,
        parameterTypes(),
        (values, flag) -> new Result.Rows(rowType, run(values, flag)),
        this::isCurrent);
  }

  /** Returns the command that runs this plan on a text's literals, or null if they do not fit. */
  @Nullable Command bind(Template template, Shape shape) {
    List<@Nullable Object> literals = template.match(shape, session.types());
    if (literals == null) {
      return null;
    }
    @Nullable Object[] values;
    try {
      values = convert(literals);
    } catch (StairjoinException e) {
      // The parser and the validator judge a literal that is out of range.
      return null;
    }
    return new Command(
        rowType,
        List.of(),
        (none, flag) -> new Result.Rows(rowType, rows(context(values, flag))),
        this::isCurrent);
  }

  Enumerable<@Nullable Object[]> run(List<@Nullable Object> values, AtomicBoolean cancelFlag) {
    return rows(context(convert(values), cancelFlag));
  }

  /** Returns rows of plain values, as {@link Values} defines them. */
  Enumerable<@Nullable Object[]> runPlain(List<@Nullable Object> values, AtomicBoolean cancelFlag) {
    for (RelDataTypeField field : rowType.getFieldList()) {
      if (!Values.hasPlainForm(field.getType())) {
        throw new StairjoinException(
            "A table cannot hold a value of the type " + Values.name(field.getType()));
      }
    }
    return run(values, cancelFlag).select(this::toPlain);
  }

  String explain(List<@Nullable Object> values, AtomicBoolean cancelFlag) {
    if (calls == null) {
      return plan.explain();
    }
    return Snapshots.analyze(
        context(convert(values), cancelFlag),
        context -> plan.explain() + start(calls, context).explain());
  }

  String analyze(List<@Nullable Object> values, AtomicBoolean cancelFlag) {
    return Snapshots.analyze(context(convert(values), cancelFlag), this::analyzeIn);
  }

  private String analyzeIn(DataContext context) {
    if (calls == null) {
      return plan.analyze(context);
    }
    Jobs jobs = start(calls, context);
    return plan.analyze(jobs.context()) + jobs.report();
  }

  private Enumerable<@Nullable Object[]> rows(DataContext context) {
    return schema.attached().isUsed() ? Snapshots.run(context, this::runIn) : runIn(context);
  }

  private Enumerable<@Nullable Object[]> runIn(DataContext context) {
    return plan.run(calls == null ? context : start(calls, context).context());
  }

  private Jobs start(StatementCalls used, DataContext context) {
    return used.start(context, settings.precision().seed(), session.progress());
  }

  private @Nullable Object[] toPlain(@Nullable Object[] row) {
    @Nullable Object[] plain = new Object[row.length];
    for (int i = 0; i < row.length; i++) {
      plain[i] = Values.toPlain(row[i], rowType.getFieldList().get(i).getType().getSqlTypeName());
    }
    return plain;
  }

  private DataContext context(@Nullable Object[] values, AtomicBoolean cancelFlag) {
    return session.observed(
        new RunContext(
            schema.root().plus(),
            session.types(),
            values,
            cancelFlag,
            session.warnings(cancelFlag)));
  }

  private @Nullable Object[] convert(List<@Nullable Object> values) {
    @Nullable Object[] internal = new Object[values.size()];
    for (int i = 0; i < internal.length; i++) {
      Parameter parameter = parameters.get(i);
      Object value = values.get(i);
      int number = i + 1;
      internal[i] =
          parameter.role() != Parameter.Role.VALUE || value == null
              ? parameter.check(value)
              : Values.toParameter(value, parameter.type(), () -> "Parameter " + number);
    }
    return internal;
  }
}
