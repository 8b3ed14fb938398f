package dev.stairjoin.bench.measure;

import dev.stairjoin.bench.data.Dataset;
import dev.stairjoin.bench.engine.Client;
import dev.stairjoin.bench.engine.Engine;
import dev.stairjoin.bench.engine.Query;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.List;

/** A query on unsorted files, with connecting and loading counted on both sides. */
public record FirstQuery(String name, Dataset dataset, Query query, double target) implements Case {
  @Override
  public List<Line> run(Workbench bench) throws Exception {
    Path folder = bench.folder(dataset, bench.options.scale);
    bench.disconnect();
    Timing ours = time(Engine.STAIRJOIN, folder, bench.options);
    Line line = new Line(name).ours(ours);
    if (!bench.options.onlyStairjoin) {
      Timing theirs = time(Engine.DUCKDB_ON_FILES, folder, bench.options);
      line.against("DuckDB", ours, theirs, target).check("DuckDB", ours, theirs);
    }
    return List.of(line);
  }

  private Timing time(Engine engine, Path folder, Options options) throws Exception {
    Timing.Task task =
        run -> {
          try (Connection connection = engine.connect(folder);
              Client client = new Client(connection, query, options.timeout)) {
            return client.run(run);
          }
        };
    return Timing.of(task, 2, options.seconds);
  }
}
