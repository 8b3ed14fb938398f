package dev.stairjoin.jdbc;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;

import dev.stairjoin.storage.cache.CacheFolder;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.StandardOpenOption;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Files that are large enough to be loaded a column at a time. */
class LargeParquetTest extends FileFixture {
  private static final String ROWS =
      """
      COPY (SELECT i AS id, (hash(i) %% 1000003)::BIGINT + %d AS k, (hash(i + 1) %% 1000003) / 1000003 AS conf,
        CASE WHEN i %% 9 > 0 THEN ((hash(i + 2) %% 10000019)::BIGINT / 100 - 500)::DECIMAL(12, 2) END AS price,
        i * 3000000000 AS wide, 'n' || i %% 1000 AS name FROM range(%d) t(i)) TO '~/t.parquet'""";

  private void assertAgrees(String sql) throws SQLException {
    assertThat(
        sql,
        rows(sql.replace("@", "READ_PARQUET('~/t.parquet')")),
        allOf(is(duck(sql.replace("@", "'~/t.parquet'"))), not("")));
  }

  @Test
  void aColumnIsReadOnlyWhenAQueryUsesIt() throws Exception {
    duck(ROWS.formatted(0, 100_000));
    String offset =
        "SELECT MIN(data_page_offset) FROM parquet_metadata('~/t.parquet') WHERE path_in_schema = 'wide'";
    long page = Long.parseLong(duck(offset));
    try (FileChannel file =
        FileChannel.open(folder.resolve("t.parquet"), StandardOpenOption.WRITE)) {
      file.write(ByteBuffer.allocate(64), page);
    }
    assertAgrees("SELECT COUNT(*) FROM @");
    assertAgrees(
        "SELECT a.id, b.name FROM @ a JOIN @ b ON a.k = b.id ORDER BY a.conf * b.conf DESC, 1 LIMIT 5");
    assertAgrees(
        "SELECT MAX(price) FROM @ a WHERE EXISTS (SELECT 1 FROM @ b WHERE b.id = a.k AND b.name = 'n7')");
    assertThat(
        rows("SELECT COUNT(*) FROM (SELECT 1 FROM READ_PARQUET('~/t.parquet') TOP-K 3)"), is("3"));
    assertThat(
        error("SELECT MAX(wide) FROM READ_PARQUET('~/t.parquet')"),
        containsString("column 'wide', row group 1"));
    duck(ROWS.formatted(5, 110_000));
    assertAgrees("SELECT MAX(wide), MIN(k), COUNT(price) FROM @");
  }

  @Test
  void columnsPastTheLimitComeFromCopies() throws Exception {
    duck(ROWS.formatted(0, 400_000));
    String best =
        "SELECT a.id, a.price, b.wide%s FROM @ a JOIN @ b ON a.k = b.id ORDER BY a.conf * b.conf DESC, 1 LIMIT 20";
    for (int run = 0; run < 2; run++) {
      reopen(";memory_limit=1MB");
      assertAgrees(best.formatted(""));
      assertAgrees(best.formatted(", b.name"));
      assertAgrees(
          "SELECT a.id, a.price * 2 + b.price AS c FROM @ a JOIN @ b ON a.k = b.id ORDER BY c DESC NULLS LAST, 1 LIMIT 20");
      assertThat(copies(), hasSize(1));
    }
    CacheFolder.standard().clear();
  }

  private List<CacheFolder.Copy> copies() throws IOException {
    String source = folder.resolve("t.parquet").toRealPath().toString();
    return CacheFolder.standard().list().stream()
        .filter(copy -> copy.source().equals(source))
        .toList();
  }

  @Test
  void decimalsJoinByValueWhateverTheirScaleAndStorage() throws Exception {
    duck(
        """
        COPY (SELECT i AS id, (i % 1000) / 1000 AS conf, ((i * 7 % 300 - 150) / 100)::DECIMAL(9, 2) AS two,
          CASE WHEN i % 5 > 0 THEN ((i * 11 % 3000 - 1500) / 1000)::DECIMAL(18, 3) END AS three,
          CASE WHEN i = 4000 THEN 1e25 ELSE (i % 200 - 100) / 100 END::DECIMAL(38, 2) AS huge,
          NULL::DECIMAL(9, 2) AS nothing FROM range(4200) t(i)) TO '~/t.parquet' (ROW_GROUP_SIZE 2048)""");
    List<String> keys = List.of("two", "three", "huge", "nothing");
    for (String algorithm : List.of("widening", "blocks")) {
      run("SET algorithm = '" + algorithm + "'");
      for (String left : keys) {
        for (String right : keys) {
          assertAgrees(
              "SELECT COUNT(*), SUM(x), SUM(y), MIN(v) FROM (SELECT a.id x, b.id y, a.%1$s v FROM @ a JOIN @ b ON a.%1$s = b.%2$s ORDER BY a.conf * b.conf DESC, 1, 2 LIMIT 50)"
                  .formatted(left, right));
        }
      }
    }
    for (String key : keys) {
      assertAgrees(
          "SELECT id, %1$s FROM @ ORDER BY %1$s DESC NULLS LAST, id LIMIT 9".formatted(key));
    }
  }
}
