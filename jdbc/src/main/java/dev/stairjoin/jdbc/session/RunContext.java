package dev.stairjoin.jdbc.session;

import dev.stairjoin.rules.Warnings;
import java.util.Locale;
import java.util.TimeZone;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.calcite.DataContext;
import org.apache.calcite.adapter.java.JavaTypeFactory;
import org.apache.calcite.linq4j.Linq4j;
import org.apache.calcite.linq4j.QueryProvider;
import org.apache.calcite.rel.type.TimeFrames;
import org.apache.calcite.schema.SchemaPlus;
import org.jspecify.annotations.Nullable;

/** What a running plan may ask for. Generated code asks for its parameters on every row. */
final class RunContext implements DataContext {
  private final SchemaPlus schema;
  private final JavaTypeFactory types;
  private final @Nullable Object[] parameters;
  private final AtomicBoolean cancelFlag;
  private final Warnings warnings;
  private final long now = System.currentTimeMillis();
  private final TimeZone zone = TimeZone.getDefault();

  RunContext(
      SchemaPlus schema,
      JavaTypeFactory types,
      @Nullable Object[] parameters,
      AtomicBoolean cancelFlag,
      Warnings warnings) {
    this.schema = schema;
    this.types = types;
    this.parameters = parameters;
    this.cancelFlag = cancelFlag;
    this.warnings = warnings;
  }

  @Override
  public SchemaPlus getRootSchema() {
    return schema;
  }

  @Override
  public JavaTypeFactory getTypeFactory() {
    return types;
  }

  @Override
  public QueryProvider getQueryProvider() {
    return Linq4j.DEFAULT_PROVIDER;
  }

  @Override
  public @Nullable Object get(String name) {
    if (name.charAt(0) == '?') {
      return parameters[
          name.length() == 2 ? name.charAt(1) - '0' : Integer.parseInt(name, 1, name.length(), 10)];
    }
    return switch (name) {
      case "cancelFlag" -> cancelFlag;
      case Warnings.VARIABLE -> warnings;
      case "utcTimestamp" -> now;
      case "currentTimestamp", "localTimestamp", "sysTimestamp" -> now + zone.getOffset(now);
      case "timeZone" -> zone;
      case "timeFrameSet" -> TimeFrames.CORE;
      case "locale" -> Locale.ROOT;
      case "user", "systemUser" -> System.getProperty("user.name");
      default -> null;
    };
  }
}
