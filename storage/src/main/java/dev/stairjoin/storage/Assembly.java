package dev.stairjoin.storage;

import dev.stairjoin.core.column.Column;
import dev.stairjoin.core.column.ColumnBuilder;
import dev.stairjoin.core.column.Table;
import java.util.ArrayList;
import java.util.List;

/**
 * Joins the pieces of a settled scan into a table, a column at a time to keep the peak heap low.
 */
final class Assembly {
  /** The spare room in a piece of so few rows is not worth a copy. */
  private static final int SMALL = 1024;

  private Assembly() {}

  static LoadedTable table(Scan scan, List<String> names) {
    List<Field> fields = new ArrayList<>();
    List<Column> columns = new ArrayList<>();
    int rows = 0;
    for (ParsedChunk chunk : scan.chunks()) {
      rows += chunk.rows();
    }
    for (int c = 0; c < names.size(); c++) {
      List<Piece> pieces = new ArrayList<>();
      boolean hasValue = false;
      boolean wide = false;
      for (ParsedChunk chunk : scan.chunks()) {
        Piece piece = chunk.piece(c);
        chunk.release(c);
        pieces.add(piece);
        hasValue |= piece.hasValue();
        wide |= piece.wide();
      }
      if (hasValue || !scan.layout().names().get(c).isBlank()) {
        FieldType type = scan.columns().get(c).declared();
        if (type == null) {
          type = hasValue ? pieces.get(0).reading().type(wide) : typeOfEmpty(names.get(c));
        }
        fields.add(new Field(names.get(c), type));
        columns.add(hasValue ? concat(pieces, type, wide) : nulls(type, rows));
      }
    }
    return new LoadedTable(fields, new Table(columns, rows));
  }

  private static Column concat(List<Piece> pieces, FieldType type, boolean wide) {
    List<Column> values = new ArrayList<>();
    for (Piece piece : pieces) {
      values.add(
          wide && !piece.wide()
              ? PieceBuilder.widen(piece.values(), piece.reading(), piece.values().size()).build()
              : piece.values());
    }
    return values.size() == 1 && values.get(0).size() < SMALL
        ? values.get(0)
        : Column.concat(type.columnType(), values);
  }

  /** A table with no rows stays uncertain, so that a query of it gives no rows and no error. */
  private static FieldType typeOfEmpty(String name) {
    return name.equalsIgnoreCase("conf") || name.equalsIgnoreCase("confidence")
        ? FieldType.DOUBLE
        : FieldType.VARCHAR;
  }

  private static Column nulls(FieldType type, int rows) {
    ColumnBuilder builder = new ColumnBuilder(type.columnType());
    for (int row = 0; row < rows; row++) {
      builder.addNull();
    }
    return builder.build();
  }
}
