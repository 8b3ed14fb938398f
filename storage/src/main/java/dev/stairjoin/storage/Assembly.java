package dev.stairjoin.storage;

import dev.stairjoin.core.column.Column;
import dev.stairjoin.core.column.Spool;
import dev.stairjoin.core.column.Table;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Joins the pieces of a settled scan into a table, a column at a time to keep the peak heap low.
 */
final class Assembly {
  /** The spare room in a piece of so few rows is not worth a copy. */
  private static final int SMALL = 1024;

  private Assembly() {}

  static LoadedTable table(Scan scan, List<String> names, Spool spool) {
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
        if (type == FieldType.VARCHAR && hasValue && !scan.columns().get(c).keepsText()) {
          columns.add(Column.absent(type.columnType(), rows));
        } else {
          columns.add(hasValue ? concat(pieces, type, wide, spool) : nulls(pieces, type, spool));
        }
      }
    }
    return new LoadedTable(fields, new Table(columns, rows));
  }

  private static Column concat(List<Piece> pieces, FieldType type, boolean wide, Spool spool) {
    List<Column> values = new ArrayList<>();
    for (Piece piece : pieces) {
      values.add(
          wide && !piece.wide()
              ? spool.keep(
                  PieceBuilder.widen(piece.values(), piece.reading(), piece.values().size())
                      .build())
              : piece.values());
    }
    return values.size() == 1 && values.get(0).size() < SMALL && !spool.hasOverflowed()
        ? values.get(0)
        : spool.concat(type.columnType(), values);
  }

  /** A table with no rows stays uncertain, so that a query of it gives no rows and no error. */
  private static FieldType typeOfEmpty(String name) {
    return name.equalsIgnoreCase("conf") || name.equalsIgnoreCase("confidence")
        ? FieldType.DOUBLE
        : FieldType.VARCHAR;
  }

  private static Column nulls(List<Piece> pieces, FieldType type, Spool spool) {
    List<Column> values = new ArrayList<>();
    for (Piece piece : pieces) {
      values.add(
          spool.keep(
              Column.of(type.columnType(), Collections.nCopies(piece.values().size(), null))));
    }
    return spool.concat(type.columnType(), values);
  }
}
