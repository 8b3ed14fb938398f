package dev.stairjoin.jdbc;

import com.google.common.base.Strings;
import dev.stairjoin.jdbc.attach.AttachedSchemas;
import dev.stairjoin.jdbc.attach.AttachedSchemas.Listing;
import dev.stairjoin.jdbc.catalog.Entry;
import dev.stairjoin.jdbc.dialect.Dialect;
import dev.stairjoin.jdbc.session.Session;
import dev.stairjoin.storage.database.TableName;
import java.lang.reflect.Field;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.calcite.avatica.ColumnMetaData;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeSystem;
import org.apache.calcite.runtime.SqlFunctions;
import org.apache.calcite.sql.SqlJdbcFunctionCall;
import org.apache.calcite.sql.parser.SqlParser;
import org.apache.calcite.sql.type.SqlTypeName;
import org.jspecify.annotations.Nullable;

/**
 * Answers {@link DatabaseMetaData}. An attached database is a catalog. Other tables belong to no
 * schema and no catalog.
 */
final class CatalogMeta extends LocalMeta {
  private static final List<String> TABLE_TYPES = List.of("TABLE", "VIEW");

  private final StairjoinConnection owner;

  private record Listed(
      @Nullable String catalog,
      @Nullable String schema,
      String name,
      boolean isView,
      Errors.Work<RelDataType> rowType) {}

  CatalogMeta(StairjoinConnection connection) {
    super(connection);
    owner = connection;
    connProps
        .setAutoCommit(true)
        .setReadOnly(false)
        .setTransactionIsolation(Connection.TRANSACTION_NONE);
  }

  @Override
  public Map<DatabaseProperty, Object> getDatabaseProperties(ConnectionHandle handle) {
    return Map.of(
        DatabaseProperty.GET_S_Q_L_KEYWORDS,
        SqlParser.create("", Dialect.PARSER).getMetadata().getJdbcKeywords(),
        DatabaseProperty.GET_NUMERIC_FUNCTIONS,
        SqlJdbcFunctionCall.getNumericFunctions(),
        DatabaseProperty.GET_STRING_FUNCTIONS,
        SqlJdbcFunctionCall.getStringFunctions(),
        DatabaseProperty.GET_SYSTEM_FUNCTIONS,
        SqlJdbcFunctionCall.getSystemFunctions(),
        DatabaseProperty.GET_TIME_DATE_FUNCTIONS,
        SqlJdbcFunctionCall.getTimeDateFunctions());
  }

  @Override
  public MetaResultSet getTableTypes(ConnectionHandle handle) {
    return result(MetaTableType.class, TABLE_TYPES.stream().map(MetaTableType::new).toList());
  }

  @Override
  public MetaResultSet getTables(
      ConnectionHandle handle,
      @Nullable String catalog,
      Pat schemas,
      Pat names,
      @Nullable List<String> types) {
    List<MetaTable> tables = new ArrayList<>();
    for (Listed entry : list(catalog, schemas, names)) {
      String type = TABLE_TYPES.get(entry.isView ? 1 : 0);
      if (types == null || types.contains(type)) {
        tables.add(new MetaTable(entry.catalog, entry.schema, entry.name, type));
      }
    }
    tables.sort(Comparator.comparing(table -> table.tableType));
    return result(MetaTable.class, tables);
  }

  /** Loads the files that match, because only all of a column's values settle its type. */
  @Override
  public MetaResultSet getColumns(
      ConnectionHandle handle, @Nullable String catalog, Pat schemas, Pat tables, Pat names) {
    List<MetaColumn> columns = new ArrayList<>();
    for (Listed entry : list(catalog, schemas, tables)) {
      for (ColumnMetaData column : Signatures.columns(guard(entry.rowType))) {
        if (matches(names, column.label)) {
          columns.add(
              new MetaColumn(
                  entry.catalog,
                  entry.schema,
                  entry.name,
                  column.label,
                  column.type.id,
                  column.type.name,
                  column.precision == 0 ? null : column.precision,
                  column.scale,
                  10,
                  column.nullable,
                  null,
                  column.ordinal + 1,
                  column.nullable == DatabaseMetaData.columnNullable ? "YES" : "NO",
                  "NO",
                  "NO"));
        }
      }
    }
    return result(MetaColumn.class, columns);
  }

  @Override
  public MetaResultSet getTypeInfo(ConnectionHandle handle) {
    RelDataTypeSystem system = Dialect.newTypeFactory().getTypeSystem();
    List<MetaTypeInfo> types = new ArrayList<>();
    for (SqlTypeName type : Dialect.COLUMN_TYPES) {
      types.add(
          new MetaTypeInfo(
              type.getName(),
              type.getJdbcOrdinal(),
              system.getMaxPrecision(type),
              system.getLiteral(type, true),
              system.getLiteral(type, false),
              (short) DatabaseMetaData.typeNullable,
              system.isCaseSensitive(type),
              (short) DatabaseMetaData.typeSearchable,
              false,
              false,
              false,
              (short) 0,
              (short) Math.max(0, system.getMaxScale(type)),
              10));
    }
    types.sort(Comparator.comparingInt(type -> type.dataType));
    return result(MetaTypeInfo.class, types);
  }

  @Override
  public MetaResultSet getCatalogs(ConnectionHandle handle) {
    Set<String> names = owner.session().catalog().databases().keySet();
    return result(MetaCatalog.class, names.stream().map(MetaCatalog::new).toList());
  }

  @Override
  public MetaResultSet getSchemas(ConnectionHandle handle, @Nullable String catalog, Pat schemas) {
    Set<List<String>> seen = new HashSet<>();
    List<MetaSchema> rows = new ArrayList<>();
    for (Listed table : list(catalog, schemas, Pat.of(null))) {
      if (table.schema != null && seen.add(Arrays.asList(table.catalog, table.schema))) {
        rows.add(new MetaSchema(table.catalog, table.schema));
      }
    }
    rows.sort(
        Comparator.comparing((MetaSchema row) -> row.tableCatalog)
            .thenComparing(MetaSchema::getName));
    return result(MetaSchema.class, rows);
  }

  private static <T> T guard(Errors.Work<T> work) {
    try {
      return Errors.guard(work);
    } catch (SQLException e) {
      // Avatica throws the cause to the client.
      throw new IllegalStateException(e);
    }
  }

  private List<Listed> list(@Nullable String catalog, Pat schemas, Pat names) {
    Session session = owner.session();
    List<Listed> all = new ArrayList<>();
    for (Entry entry : session.catalog().entries()) {
      all.add(
          new Listed(
              null, null, entry.name(), entry instanceof Entry.View, () -> session.rowType(entry)));
    }
    AttachedSchemas attached = session.attached(new AtomicBoolean());
    for (Listing listing : "".equals(catalog) ? List.<Listing>of() : guard(attached::list)) {
      TableName table = listing.table();
      all.add(
          new Listed(
              listing.database().name(),
              table.schema(),
              table.name(),
              table.isView(),
              () -> attached.table(listing).getRowType(Dialect.newTypeFactory())));
    }
    all.removeIf(
        table ->
            (catalog != null && !catalog.equalsIgnoreCase(Strings.nullToEmpty(table.catalog)))
                || !matches(schemas, Strings.nullToEmpty(table.schema))
                || !matches(names, table.name));
    return all;
  }

  private static boolean matches(Pat pattern, String name) {
    return pattern.s == null || new SqlFunctions.LikeFunction().ilike(name, pattern.s, "\\");
  }

  private <T> MetaResultSet result(Class<T> type, List<T> rows) {
    List<Field> fields = Arrays.asList(type.getFields());
    return createResultSet(
        Map.of(),
        fieldMetaData(type).columns,
        CursorFactory.record(type, fields, fields.stream().map(Field::getName).toList()),
        new Frame(0, true, List.copyOf(rows)));
  }
}
