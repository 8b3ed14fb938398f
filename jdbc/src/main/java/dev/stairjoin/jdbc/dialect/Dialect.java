package dev.stairjoin.jdbc.dialect;

import dev.stairjoin.sql.StairjoinParser;
import dev.stairjoin.storage.Field;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import org.apache.calcite.adapter.java.JavaTypeFactory;
import org.apache.calcite.avatica.util.Casing;
import org.apache.calcite.config.CalciteConnectionConfig;
import org.apache.calcite.config.CalciteConnectionProperty;
import org.apache.calcite.config.NullCollation;
import org.apache.calcite.jdbc.CalciteSchema;
import org.apache.calcite.jdbc.JavaTypeFactoryImpl;
import org.apache.calcite.prepare.CalciteCatalogReader;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelProtoDataType;
import org.apache.calcite.sql.SqlOperatorTable;
import org.apache.calcite.sql.parser.SqlParser;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.validate.SqlConformance;
import org.apache.calcite.sql.validate.SqlValidator;

/** Calcite's configuration for the SQL that the driver speaks. None of it is JVM-wide. */
public final class Dialect {
  public static final SqlConformance CONFORMANCE = new Conformance();

  public static final SqlParser.Config PARSER =
      SqlParser.config()
          .withParserFactory(StairjoinParser.FACTORY)
          .withUnquotedCasing(Casing.UNCHANGED)
          .withCaseSensitive(false)
          .withConformance(CONFORMANCE);

  public static final SqlValidator.Config VALIDATOR =
      SqlValidator.Config.DEFAULT
          .withConformance(CONFORMANCE)
          .withDefaultNullCollation(NullCollation.LAST)
          .withIdentifierExpansion(true);

  /** Names of types beyond the standard's. */
  public static final Map<String, RelProtoDataType> TYPE_ALIASES =
      Map.of("TEXT", types -> types.createSqlType(SqlTypeName.VARCHAR));

  /** The types that a column may be declared with. CHAR and BINARY are stored unpadded. */
  public static final List<SqlTypeName> COLUMN_TYPES =
      List.of(
          SqlTypeName.BOOLEAN,
          SqlTypeName.TINYINT,
          SqlTypeName.SMALLINT,
          SqlTypeName.INTEGER,
          SqlTypeName.BIGINT,
          SqlTypeName.DECIMAL,
          SqlTypeName.REAL,
          SqlTypeName.FLOAT,
          SqlTypeName.DOUBLE,
          SqlTypeName.VARCHAR,
          SqlTypeName.VARBINARY,
          SqlTypeName.DATE,
          SqlTypeName.TIME,
          SqlTypeName.TIMESTAMP);

  private static final CalciteConnectionConfig CONNECTION =
      CalciteConnectionConfig.DEFAULT.set(CalciteConnectionProperty.CASE_SENSITIVE, "false");

  private Dialect() {}

  public static SqlOperatorTable operators() {
    return Operators.INSTANCE;
  }

  public static JavaTypeFactory newTypeFactory() {
    return new JavaTypeFactoryImpl(new TypeSystem()) {
      /** Holds a decimal to the whole digits that leave room for any other's decimal places. */
      @Override
      public RelDataType createSqlType(SqlTypeName name, int precision, int scale) {
        int most =
            name == SqlTypeName.DECIMAL ? Field.MAX_DECIMAL_DIGITS + Math.max(0, scale) : precision;
        return super.createSqlType(name, Math.min(precision, most), scale);
      }

      @Override
      public RelDataType createSqlType(SqlTypeName name, int precision) {
        return super.createSqlType(
            name,
            name == SqlTypeName.DECIMAL
                ? Math.min(precision, Field.MAX_DECIMAL_DIGITS)
                : precision);
      }

      @Override
      public Charset getDefaultCharset() {
        return StandardCharsets.UTF_8;
      }
    };
  }

  public static CalciteCatalogReader catalogReader(CalciteSchema root, JavaTypeFactory types) {
    return new CalciteCatalogReader(root, List.of(), types, CONNECTION);
  }
}
