package dev.stairjoin.match.store;

import static java.util.Objects.requireNonNullElse;

import dev.stairjoin.core.StairjoinException;
import dev.stairjoin.storage.database.Login;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

/** A store in the current schema of a PostgreSQL database, beside any other tables. */
final class PostgresUrl extends Location {
  private static final String FORM =
      "A store is a file, or jdbc:postgresql://HOST:PORT/DATABASE?user=NAME&password=SECRET";

  private final Login login;
  private final String address;

  PostgresUrl(String url) {
    address = url.replaceFirst("(?s)[?;&].*", "");
    // A property without its "?" would become part of the database's name, and so of messages.
    if (!url.startsWith("jdbc:postgresql:") || address.contains("=")) {
      throw new StairjoinException(FORM);
    }
    try {
      String batches = (url.contains("?") ? "&" : "?") + "reWriteBatchedInserts=true";
      login = new Login(url + batches, null, null);
    } catch (StairjoinException e) {
      throw new StairjoinException(FORM, e);
    }
  }

  @Override
  public Optional<Path> file() {
    return Optional.empty();
  }

  @Override
  Connection connect() throws SQLException {
    return login.connect();
  }

  @Override
  List<String> begin(boolean writing) {
    return writing
        ? List.of(
            "SET TRANSACTION ISOLATION LEVEL READ COMMITTED",
            "SELECT pg_advisory_xact_lock(hashtext('stairjoin ' || current_schema()))")
        : List.of("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY");
  }

  @Override
  String tablesQuery() {
    return "SELECT tablename FROM pg_tables WHERE schemaname = current_schema()"
        + " AND tablename IN ('stairjoin_store', 'stairjoin_tasks')";
  }

  /** The driver's exception is left out of the chain, since its message may hold the password. */
  @Override
  StairjoinException error(SQLException failure) {
    SQLException first = requireNonNullElse(failure.getNextException(), failure);
    return new StairjoinException(
        "Cannot use " + address + " as a store: " + login.describe(first));
  }

  @Override
  public String toString() {
    return address;
  }
}
