package dev.stairjoin.rules.lower;

import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;

/**
 * A statement as a naive plan.
 *
 * @param rel logical operators that produce exactly the visible columns
 * @param rowType those columns under the user's names, duplicates included
 * @param parameters the parameters by index
 */
public record LoweredQuery(RelNode rel, RelDataType rowType, List<Parameter> parameters) {}
