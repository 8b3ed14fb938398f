package dev.stairjoin.text.source;

import dev.stairjoin.core.StairjoinException;
import dev.stairjoin.core.column.Table;
import dev.stairjoin.jdbc.dialect.Values;
import dev.stairjoin.jdbc.spi.Host;
import dev.stairjoin.jdbc.spi.Run;
import dev.stairjoin.storage.Options;
import dev.stairjoin.text.corpus.Document;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.jspecify.annotations.Nullable;

/**
 * A column of a table or view.
 *
 * @param id null if documents go by their row numbers
 * @param reader gives the text as its first column, and any id as its last
 */
record TableSource(
    Host.Input table,
    RelDataTypeField text,
    @Nullable RelDataTypeField id,
    Function<Run, Table> reader)
    implements Source {

  static TableSource of(Host.Input table, Options options) {
    if (options.text("files") != null) {
      throw new StairjoinException(
          "files goes with a folder, but '" + table.name() + "' is a table");
    }
    String idName = options.text("id_column");
    RelDataTypeField id =
        idName == null ? table.rowType().getField("id", false, false) : column(table, idName);
    RelDataTypeField text = textColumn(table, options.text("text_column"), id);
    List<Integer> columns =
        id == null || id.equals(text)
            ? List.of(text.getIndex())
            : List.of(text.getIndex(), id.getIndex());
    return new TableSource(table, text, id, table.reader(columns));
  }

  private static RelDataTypeField textColumn(
      Host.Input table, @Nullable String name, @Nullable RelDataTypeField id) {
    if (name != null) {
      RelDataTypeField named = column(table, name);
      if (!SqlTypeUtil.isCharacter(named.getType())) {
        throw new StairjoinException(
            "the column '%s' of '%s' is %s, not text"
                .formatted(named.getName(), table.name(), Values.name(named.getType())));
      }
      return named;
    }
    List<RelDataTypeField> texts =
        table.rowType().getFieldList().stream()
            .filter(field -> SqlTypeUtil.isCharacter(field.getType()) && !field.equals(id))
            .toList();
    if (texts.size() != 1) {
      throw new StairjoinException(
          "say which column holds the text, with text_column => '...'. " + columnsOf(table));
    }
    return texts.get(0);
  }

  private static RelDataTypeField column(Host.Input table, String name) {
    RelDataTypeField exact = table.rowType().getField(name, true, false);
    RelDataTypeField field = exact != null ? exact : table.rowType().getField(name, false, false);
    if (field == null) {
      throw new StairjoinException("there is no column '" + name + "'. " + columnsOf(table));
    }
    return field;
  }

  private static String columnsOf(Host.Input table) {
    return "'" + table.name() + "' has " + String.join(", ", table.rowType().getFieldNames());
  }

  @Override
  public String label() {
    return table.name()
        + "."
        + text.getName()
        + " by "
        + (id == null ? "row number" : id.getName());
  }

  @Override
  public RelDataType idType(RelDataTypeFactory types) {
    return id == null ? types.createSqlType(SqlTypeName.BIGINT) : id.getType();
  }

  @Override
  public boolean isComputed() {
    return table.isComputed();
  }

  @Override
  public void read(Run run, BiConsumer<@Nullable Object, Document> each) {
    Table rows = reader.apply(run);
    SqlTypeName idType = idType(run.host().types()).getSqlTypeName();
    for (int row = 0; row < rows.size(); row++) {
      if (rows.column(0).get(row) instanceof String body) {
        Object key =
            id == null ? (Object) (row + 1L) : rows.column(rows.columns().size() - 1).get(row);
        each.accept(key, new Document(String.valueOf(Values.toPlain(key, idType)), body));
      }
    }
  }
}
