package dev.stairjoin.it;

import static org.junit.jupiter.api.Assumptions.abort;

import dev.stairjoin.bench.engine.PostgresServer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;

/** PostgreSQL for the tests that can do without. */
public final class Postgres {
  private Postgres() {}

  /** Starts a server, or skips the caller. Maven shows no reason for a skip, so it is printed. */
  public static PostgresServer startOrSkip(String tests) throws IOException {
    Optional<Path> programs = PostgresServer.findPrograms();
    if (programs.isPresent()) {
      return new PostgresServer(programs.get());
    }
    String note = "Skipping the tests of " + tests + ": found no initdb. Install PostgreSQL.";
    System.out.println(note);
    return abort(note);
  }
}
