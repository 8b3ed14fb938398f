package dev.stairjoin.storage.database;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Collectors;

/** Text for a database, and the values of its parameters. Users' values are never in the text. */
record Sql(String text, List<Object> parameters) {
  static Sql of(String text, Object... parameters) {
    return new Sql(text, List.of(parameters));
  }

  static Sql join(String separator, List<Sql> parts) {
    return new Sql(
        parts.stream().map(Sql::text).collect(Collectors.joining(separator)),
        parts.stream().flatMap(part -> part.parameters.stream()).toList());
  }

  Sql between(String before, String after) {
    return new Sql(before + text + after, parameters);
  }

  /** The statement is closed with its connection, if binding fails. */
  PreparedStatement prepare(Connection connection) throws SQLException {
    PreparedStatement statement = connection.prepareStatement(text);
    for (int i = 0; i < parameters.size(); i++) {
      statement.setObject(i + 1, parameters.get(i));
    }
    return statement;
  }
}
