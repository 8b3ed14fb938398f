package dev.stairjoin.it;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;

/** Writes tables of (id, k, conf) as files, and opens them. Ids count from 1. */
final class Generated {
  private final Path folder;

  Generated(Path folder) {
    this.folder = folder;
  }

  Generated table(String name, int rows, IntUnaryOperator key, IntToDoubleFunction conf)
      throws IOException {
    StringBuilder text = new StringBuilder("id,k,conf\n");
    for (int id = 1; id <= rows; id++) {
      text.append(id + "," + key.applyAsInt(id) + "," + conf.applyAsDouble(id) + "\n");
    }
    Files.writeString(folder.resolve(name + ".csv"), text);
    return this;
  }

  Database open() throws SQLException {
    return Database.on(folder);
  }
}
