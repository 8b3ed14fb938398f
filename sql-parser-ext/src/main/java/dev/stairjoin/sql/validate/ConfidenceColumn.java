package dev.stairjoin.sql.validate;

import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.type.SqlTypeUtil;

/** Finds the column that makes a table uncertain. */
public final class ConfidenceColumn {
  private ConfidenceColumn() {}

  /**
   * Returns the index of the numeric column named conf, or else confidence; -1 if there is none.
   */
  public static int of(RelDataType rowType) {
    return of(rowType, rowType.getFieldNames());
  }

  /** As {@link #of(RelDataType)}, for columns that go by other names. */
  public static int of(RelDataType rowType, List<String> names) {
    for (String wanted : List.of("conf", "confidence")) {
      for (int i = 0; i < names.size(); i++) {
        if (names.get(i).equalsIgnoreCase(wanted)
            && SqlTypeUtil.isNumeric(rowType.getFieldList().get(i).getType())) {
          return i;
        }
      }
    }
    return -1;
  }
}
