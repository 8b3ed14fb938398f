package dev.stairjoin.jdbc;

import dev.stairjoin.core.StairjoinException;
import dev.stairjoin.jdbc.session.ExternalAccess;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;

/**
 * {@code jdbc:stairjoin:[FILE|FOLDER][;property=value]...}, in which the property {@code file} may
 * be repeated and {@code ;;} stands for a semicolon.
 *
 * @param sources each a {@code FILE}, {@code FOLDER} or {@code name=FILE}
 */
public record ConnectionUrl(List<String> sources, Map<String, String> settings) {
  static final String PREFIX = "jdbc:stairjoin:";
  static final String FILE = "file";

  /** Returns the URL that names these sources. */
  public static String of(List<String> sources) {
    StringBuilder url = new StringBuilder(PREFIX);
    for (String source : sources) {
      url.append(';').append(FILE).append('=').append(source.replace(";", ";;"));
    }
    return url.toString();
  }

  /** Reads a URL. Its properties win over those in {@code info}. */
  static ConnectionUrl parse(String url, Properties info) {
    ConnectionUrl result = new ConnectionUrl(new ArrayList<>(), new LinkedHashMap<>());
    List<String> parts = split(url.substring(PREFIX.length()));
    if (!parts.get(0).isEmpty()) {
      result.sources.add(parts.get(0));
    }
    for (String name : info.stringPropertyNames()) {
      result.add(name, info.getProperty(name));
    }
    // A Properties object may hold a number or a boolean, which it does not count as a property.
    info.forEach(
        (name, value) -> {
          if (!(value instanceof String)) {
            result.add(name.toString(), value.toString());
          }
        });
    for (String part : parts.subList(1, parts.size())) {
      int equals = part.indexOf('=');
      if (equals > 0) {
        result.add(part.substring(0, equals), part.substring(equals + 1));
      } else if (!part.isBlank()) {
        throw new StairjoinException(
            "Expected property=value in the URL, not '" + part + "'. Add a file with ;file=PATH");
      }
    }
    return result;
  }

  private void add(String name, String value) {
    String key = name.strip().toLowerCase(Locale.ROOT);
    if (key.equals(FILE)) {
      sources.add(value);
    } else if (!key.equals("user") && !key.equals("password")) {
      // Whoever passes the properties may not have written the URL, so there "false" prevails.
      boolean locked =
          key.equals(ExternalAccess.NAME) && "false".equalsIgnoreCase(settings.get(key));
      settings.put(key, locked ? "false" : value.strip());
    }
  }

  private static List<String> split(String text) {
    List<String> parts = new ArrayList<>();
    StringBuilder part = new StringBuilder();
    int at = 0;
    while (at < text.length()) {
      char c = text.charAt(at++);
      if (c != ';') {
        part.append(c);
      } else if (text.startsWith(";", at)) {
        part.append(text.charAt(at++));
      } else {
        parts.add(part.toString());
        part.setLength(0);
      }
    }
    parts.add(part.toString());
    return parts;
  }
}
