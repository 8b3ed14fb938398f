package dev.stairjoin.jdbc;

import java.sql.ResultSetMetaData;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.calcite.avatica.AvaticaParameter;
import org.apache.calcite.avatica.ColumnMetaData;
import org.apache.calcite.avatica.ColumnMetaData.AvaticaType;
import org.apache.calcite.avatica.ColumnMetaData.Rep;
import org.apache.calcite.avatica.Meta;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.jspecify.annotations.Nullable;

/** Describes Calcite's types to Avatica. */
final class Signatures {
  /** A width for clients to reserve, where the type sets none. */
  private static final int DISPLAY_SIZE = 24;

  private Signatures() {}

  static Meta.Signature of(@Nullable RelDataType rowType, List<RelDataType> parameterTypes) {
    List<AvaticaParameter> parameters = new ArrayList<>();
    for (RelDataType type : parameterTypes) {
      AvaticaType jdbc = type(type);
      parameters.add(
          new AvaticaParameter(
              SqlTypeUtil.isNumeric(type),
              precision(type),
              scale(type),
              jdbc.id,
              jdbc.name,
              jdbc.columnClassName(),
              "?" + parameters.size()));
    }
    return new Meta.Signature(
        rowType == null ? List.of() : columns(rowType),
        "",
        parameters,
        Map.of(),
        Meta.CursorFactory.ARRAY,
        rowType == null ? Meta.StatementType.OTHER_DDL : Meta.StatementType.SELECT);
  }

  static List<ColumnMetaData> columns(RelDataType rowType) {
    List<ColumnMetaData> columns = new ArrayList<>();
    for (RelDataTypeField field : rowType.getFieldList()) {
      RelDataType type = field.getType();
      AvaticaType jdbc = type(type);
      boolean text = SqlTypeUtil.isCharacter(type);
      columns.add(
          new ColumnMetaData(
              field.getIndex(),
              /* autoIncrement= */ false,
              /* caseSensitive= */ text,
              /* searchable= */ true,
              /* currency= */ false,
              type.isNullable()
                  ? ResultSetMetaData.columnNullable
                  : ResultSetMetaData.columnNoNulls,
              /* signed= */ true,
              text && type.getPrecision() >= 0 ? type.getPrecision() : DISPLAY_SIZE,
              field.getName(),
              field.getName(),
              /* schemaName= */ "",
              precision(type),
              scale(type),
              /* tableName= */ "",
              /* catalogName= */ "",
              jdbc,
              /* readOnly= */ true,
              /* writable= */ false,
              /* definitelyWritable= */ false,
              jdbc.columnClassName()));
    }
    return columns;
  }

  private static AvaticaType type(RelDataType type) {
    SqlTypeName name = type.getSqlTypeName();
    RelDataType element = type.getComponentType();
    if (element != null) {
      AvaticaType elementType = type(element);
      return ColumnMetaData.array(elementType, type.toString(), elementType.rep);
    }
    if (type.isStruct()) {
      return ColumnMetaData.struct(columns(type));
    }
    if (SqlTypeUtil.isInterval(type)) {
      // Avatica finds the units in the name, spelled like INTERVAL_DAY_TO_HOUR.
      String units = name.getName().replaceFirst("(_[A-Z]+)_", "$1_TO_");
      return ColumnMetaData.scalar(Types.OTHER, units, Rep.OBJECT);
    }
    Rep rep =
        switch (name) {
          case BOOLEAN -> Rep.BOOLEAN;
          case TINYINT -> Rep.BYTE;
          case SMALLINT -> Rep.SHORT;
          case INTEGER, DATE, TIME, TIME_WITH_LOCAL_TIME_ZONE, TIME_TZ -> Rep.INTEGER;
          case BIGINT, TIMESTAMP, TIMESTAMP_WITH_LOCAL_TIME_ZONE, TIMESTAMP_TZ -> Rep.LONG;
          case REAL -> Rep.FLOAT;
          case FLOAT, DOUBLE -> Rep.DOUBLE;
          case DECIMAL -> Rep.NUMBER;
          case CHAR, VARCHAR -> Rep.STRING;
          case BINARY, VARBINARY -> Rep.BYTE_STRING;
          default -> Rep.OBJECT;
        };
    int id =
        switch (name) {
          case NULL -> Types.NULL;
          case TIME_TZ -> Types.TIME;
          case TIMESTAMP_TZ -> Types.TIMESTAMP;
          default -> rep == Rep.OBJECT ? Types.OTHER : name.getJdbcOrdinal();
        };
    return ColumnMetaData.scalar(id, name.getName(), rep);
  }

  private static int precision(RelDataType type) {
    return Math.max(0, type.getPrecision());
  }

  private static int scale(RelDataType type) {
    // Intervals hold milliseconds, and Avatica prints zeros if asked for more digits than that.
    return Math.max(
        0, SqlTypeUtil.isInterval(type) ? Math.min(3, type.getScale()) : type.getScale());
  }
}
