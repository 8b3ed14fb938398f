package dev.stairjoin.cli.output;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.io.Writer;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Prints an array with one object a line. NaN and the infinities become strings. */
final class JsonPrinter {
  private JsonPrinter() {}

  static void print(Rows rows, Writer out) throws SQLException, IOException {
    List<String> keys = distinct(rows.names());
    JsonGenerator json = new JsonFactory().setRootValueSeparator(null).createGenerator(out);
    try {
      json.writeRaw('[');
      while (rows.next()) {
        json.writeRaw(rows.count() == 1 ? "\n" : ",\n");
        json.writeStartObject();
        for (int i = 0; i < keys.size(); i++) {
          json.writeFieldName(keys.get(i));
          write(json, rows.get(i));
        }
        json.writeEndObject();
      }
      json.writeRaw(rows.count() == 0 ? "]\n" : "\n]\n");
    } finally {
      json.flush();
    }
  }

  private static void write(JsonGenerator json, @Nullable Object value) throws IOException {
    if (value == null) {
      json.writeNull();
    } else if (value instanceof Boolean truth) {
      json.writeBoolean(truth);
    } else if (value instanceof Number number && Double.isFinite(number.doubleValue())) {
      json.writeNumber(Rows.text(number));
    } else {
      json.writeString(Rows.text(value));
    }
  }

  /** Numbers repeated names, since a reader of JSON keeps only one value for each key. */
  private static List<String> distinct(List<String> names) {
    List<String> keys = new ArrayList<>();
    for (String name : names) {
      String key = name;
      for (int n = 2; keys.contains(key) || (n > 2 && names.contains(key)); n++) {
        key = name + "_" + n;
      }
      keys.add(key);
    }
    return keys;
  }
}
