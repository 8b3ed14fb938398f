package dev.stairjoin.storage.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Longs;
import dev.stairjoin.core.StairjoinException;
import dev.stairjoin.core.column.Column;
import dev.stairjoin.core.column.ColumnType;
import dev.stairjoin.core.column.Spool;
import dev.stairjoin.storage.Field;
import dev.stairjoin.storage.FieldType;
import java.net.URLDecoder;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The columns whose values are in the names of folders, as in {@code year=2024/city=Oslo}. */
final class Partitions {
  private static final int PIECE_ROWS = 1 << 16;
  private static final Set<String> NULLS = Set.of("__HIVE_DEFAULT_PARTITION__", "NULL");

  private final List<Footer> parts;
  private final List<Map<String, String>> values = new ArrayList<>();

  Partitions(Path root, List<Footer> parts) {
    this.parts = parts;
    for (Footer part : parts) {
      Map<String, String> own = new LinkedHashMap<>();
      Path relative = root.relativize(part.path());
      for (int i = 0; i < relative.getNameCount() - 1; i++) {
        String name = relative.getName(i).toString();
        int equals = name.indexOf('=');
        if (equals > 0) {
          own.put(unescape(name.substring(0, equals)), unescape(name.substring(equals + 1)));
        }
      }
      values.add(own);
      if (!own.keySet().equals(keys())) {
        throw new StairjoinException(
            "Cannot read %s as one table: %s is partitioned by %s, and %s by %s"
                .formatted(root, parts.get(0).path(), keys(), part.path(), own.keySet()));
      }
    }
  }

  Set<String> keys() {
    return values.get(0).keySet();
  }

  /** Returns the first type that holds every value of a key without changing its spelling. */
  Field field(String key) {
    for (FieldType type : List.of(FieldType.BIGINT, FieldType.DATE)) {
      if (values.stream()
          .map(own -> own.getOrDefault(key, ""))
          .allMatch(text -> NULLS.contains(text) || parse(text, type) != null)) {
        return new Field(key, type);
      }
    }
    return new Field(key, FieldType.VARCHAR);
  }

  Column column(Field field, Spool spool) {
    ColumnType type = field.type().columnType();
    List<Column> pieces = new ArrayList<>();
    for (int p = 0; p < parts.size(); p++) {
      String text = values.get(p).getOrDefault(field.name(), "");
      Object value = NULLS.contains(text) ? null : parse(text, field.type());
      for (long left = parts.get(p).rows(); left > 0; left -= PIECE_ROWS) {
        int rows = (int) Math.min(left, PIECE_ROWS);
        pieces.add(spool.keep(Column.of(type, Collections.nCopies(rows, value))));
      }
    }
    return spool.concat(type, pieces);
  }

  private static @Nullable Object parse(String text, FieldType type) {
    if (type == FieldType.BIGINT) {
      Long number = Longs.tryParse(text);
      return number != null && number.toString().equals(text) ? number : null;
    }
    try {
      return type == FieldType.DATE ? (Object) LocalDate.parse(text).toEpochDay() : text;
    } catch (DateTimeException e) {
      return null;
    }
  }

  /** Hive escapes with %XX only, so a plus sign and a lone percent sign stand for themselves. */
  private static String unescape(String text) {
    return URLDecoder.decode(
        text.replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B"), UTF_8);
  }
}
