package dev.stairjoin.core.input;

import dev.stairjoin.core.column.ColumnType;
import dev.stairjoin.core.column.SpillingBuilder;
import dev.stairjoin.core.disk.Scratches;
import java.util.List;

/**
 * Where an execution keeps the rows of an input that does not hold them in columns itself.
 *
 * @param heapBytes what the rows may take before they move to temporary files
 * @param files those files, which the execution closes
 */
public record RowSpace(long heapBytes, Scratches files) {
  public List<SpillingBuilder> columns(List<ColumnType> types) {
    return types.stream()
        .map(type -> new SpillingBuilder(type, heapBytes / types.size(), files))
        .toList();
  }
}
