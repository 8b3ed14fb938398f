package dev.stairjoin.jdbc.spi;

import dev.stairjoin.core.column.Table;
import java.util.List;
import java.util.function.Function;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.jspecify.annotations.Nullable;

/** The connection, as one statement sees it. */
public interface Host {
  RelDataTypeFactory types();

  /** Finds a table or view, or {@code database.table}. The statement then depends on it. */
  @Nullable Input table(String name);

  /** Whether SQL may reach files and programs. */
  boolean hasExternalAccess();

  /** Refuses a feature, such as "Reading a folder", unless {@link #hasExternalAccess}. */
  void requireExternalAccess(String feature);

  /** A table that a function reads. */
  interface Input {
    /** As the catalog spells it. */
    String name();

    RelDataType rowType();

    /** Whether reading it does the work of some {@link TableFunction}, which EXPLAIN must not. */
    boolean isComputed();

    /**
     * Returns what reads some distinct columns in an execution. Ask for it while checking a call,
     * which is when files are loaded and queries are planned.
     */
    Function<Run, Table> reader(List<Integer> columns);
  }
}
