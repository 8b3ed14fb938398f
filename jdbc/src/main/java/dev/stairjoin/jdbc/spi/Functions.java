package dev.stairjoin.jdbc.spi;

import java.util.List;
import org.apache.calcite.sql.SqlOperator;

/**
 * Scalar functions for every connection, found by {@link java.util.ServiceLoader}. Each process
 * asks for them as it starts, so a provider loads its libraries only when a function runs.
 */
public interface Functions {
  /** Returns operators that Calcite can compile, such as its {@code SqlUserDefinedFunction}. */
  List<SqlOperator> operators();
}
