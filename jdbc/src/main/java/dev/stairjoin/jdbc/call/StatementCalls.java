package dev.stairjoin.jdbc.call;

import dev.stairjoin.core.StairjoinException;
import dev.stairjoin.jdbc.catalog.StatementSchema;
import dev.stairjoin.jdbc.spi.Host;
import dev.stairjoin.jdbc.spi.Run;
import dev.stairjoin.jdbc.spi.Signature;
import dev.stairjoin.jdbc.spi.TableFunction;
import dev.stairjoin.rules.lower.Parameter;
import dev.stairjoin.sql.validate.ConfidenceValidator;
import dev.stairjoin.storage.Progress;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.apache.calcite.DataContext;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.runtime.CalciteContextException;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.type.SqlTypeName;
import org.jspecify.annotations.Nullable;

/** The distinct calls in one statement and in the views that it reads. */
public final class StatementCalls {
  private final TableFunctions functions;
  private final StatementSchema schema;
  private final Host host;
  private final List<CallTable> tables = new ArrayList<>();
  private final Uses uses = new Uses();

  public StatementCalls(TableFunctions functions, StatementSchema schema, Host host) {
    this.functions = functions;
    this.schema = schema;
    this.host = host;
  }

  /** Checks a call and returns the name of its table, or null if no extension has the function. */
  public @Nullable String bind(SqlCall call) {
    TableFunction function = functions.find(call.getOperator().getName());
    if (function == null) {
      return null;
    }
    Arguments arguments = Arguments.of(call, function);
    Signature signature;
    try {
      signature = function.check(arguments.texts(), host);
    } catch (StairjoinException e) {
      // In this form, the error of a call in a view comes to name the view.
      throw ConfidenceValidator.error(call.getParserPosition(), String.valueOf(e.getMessage()));
    }
    for (CallTable known : tables) {
      if (known.function.equals(function)
          && known.signature.equals(signature)
          && known.arguments.parameters().equals(arguments.parameters())) {
        return known.name;
      }
    }
    String name = function.name() + "(" + (tables.size() + 1) + ")";
    CallTable table = new CallTable(name, function, arguments, signature);
    tables.add(table);
    schema.add(name, table);
    return name;
  }

  /** Notes how a lowered query uses the calls, and returns whether it uses any. */
  public boolean survey(RelNode query) {
    return uses.survey(query);
  }

  /** Adds the parameters in calls, which the validator never saw. */
  public List<Parameter> withOwn(List<Parameter> others) {
    List<Parameter> all = new ArrayList<>(others);
    for (CallTable table : tables) {
      table
          .arguments
          .parameters()
          .forEach(
              (name, index) -> {
                boolean text = table.function.standIns().get(name) instanceof String;
                Parameter parameter =
                    new Parameter(
                        host.types().createSqlType(text ? SqlTypeName.VARCHAR : SqlTypeName.DOUBLE),
                        Parameter.Role.VALUE);
                while (all.size() <= index) {
                  all.add(parameter);
                }
                all.set(index, parameter);
              });
    }
    return List.copyOf(all);
  }

  /** Returns whether each call would still mean the same. */
  public boolean isCurrent() {
    try {
      return tables.stream()
          .allMatch(
              call -> call.signature.equals(call.function.check(call.arguments.texts(), host)));
    } catch (StairjoinException | CalciteContextException | CancellationException e) {
      // Compiling again reports it, with its place.
      return false;
    }
  }

  public Jobs start(DataContext context, long seed, Progress progress) {
    return new Jobs(tables, uses, new Run(host, context, seed, progress));
  }
}
