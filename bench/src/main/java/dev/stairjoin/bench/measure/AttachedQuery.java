package dev.stairjoin.bench.measure;

import dev.stairjoin.bench.engine.Client;
import dev.stairjoin.bench.engine.Engine;
import dev.stairjoin.bench.engine.PostgresServer;
import dev.stairjoin.bench.engine.Query;
import dev.stairjoin.bench.engine.Work;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

/**
 * A query over PostgreSQL's tables r and s, attached, against PostgreSQL's own answer. Each has
 * uniform confidences, ten rows to a key, and an index on every column.
 */
public record AttachedQuery(String name, int rows, Query query, double target) implements Case {
  @Override
  public List<Line> run(Workbench bench) throws Exception {
    Optional<Path> programs = PostgresServer.findPrograms();
    if (programs.isEmpty()) {
      return List.of(new Line(name).note("skipped: PostgreSQL is not installed"));
    }
    Options options = bench.options;
    try (PostgresServer server = new PostgresServer(programs.get());
        Connection postgres = server.connect();
        Connection stairjoin = DriverManager.getConnection("jdbc:stairjoin:");
        Client ourClient = new Client(stairjoin, query, options.timeout);
        Client theirClient = new Client(postgres, query, options.timeout)) {
      Engine.execute(stairjoin, server.attachAs("pg"));
      Engine.execute(postgres, "SELECT setseed(sin(" + options.seed + "))");
      for (String table : List.of("r", "s")) {
        load(postgres, table, Math.max(10, Math.round(rows * options.scale)));
        Engine.execute(stairjoin, "CREATE VIEW " + table + " AS SELECT * FROM pg." + table);
      }
      ourClient.run(1); // Loads the classes, and plans.
      Timing ours = Timing.of(ourClient::run, 2, 2 * options.seconds);
      Line line = new Line(name).ours(ours).read(Work.of(stairjoin, query.text(0)));
      if (!options.onlyStairjoin) {
        Timing theirs = Timing.of(theirClient::run, 3, options.seconds);
        line.against("PostgreSQL", ours, theirs, target).check("PostgreSQL", ours, theirs);
      }
      return List.of(line);
    }
  }

  private static void load(Connection postgres, String table, long rows) throws SQLException {
    Engine.execute(
        postgres,
        """
        CREATE TABLE %1$s AS SELECT id, floor(random() * %2$s / 10)::int AS k, random() AS conf
          FROM generate_series(1, %2$s) AS id;
        ALTER TABLE %1$s ADD PRIMARY KEY (id);
        CREATE INDEX ON %1$s (k);
        CREATE INDEX ON %1$s (conf)"""
            .formatted(table, rows));
    Engine.execute(postgres, "VACUUM ANALYZE " + table);
  }
}
