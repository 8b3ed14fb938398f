package dev.stairjoin.jdbc;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.greaterThan;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.startsWith;

import dev.stairjoin.core.StairjoinException;
import dev.stairjoin.storage.DataFile;
import dev.stairjoin.storage.Progress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ParquetTest extends FileFixture {
  private static final String MANY =
      "SELECT i, 'n' || i % 97 AS word, 'u' || i AS id, CASE WHEN i % 7 > 0 THEN i / 8 END AS x FROM range(9000) t(i)";
  private static final String SUMMARY =
      "SELECT COUNT(*), SUM(i * CHAR_LENGTH(word)), COUNT(DISTINCT id), COUNT(x), MAX(x - i / 8.0) = 0 FROM READ_PARQUET('~/t.parquet')";

  @Test
  void readsEveryFlatType() throws Exception {
    duck(
        """
        COPY (SELECT (-128)::TINYINT i8, 255::UTINYINT u8, 65535::USMALLINT u16, 4294967295::UINTEGER u32,
          18446744073709551615::UBIGINT u64, (-9223372036854775808)::BIGINT i64, 0.5::FLOAT f, 0.1::DOUBLE d,
          (-1.5)::DECIMAL(4, 2) d4, 1.25::DECIMAL(18, 3) d18, (-12345678901234567890.12)::DECIMAL(38, 2) d38,
          'é😀' s, true b, DATE '1969-12-31' dt, TIME '10:30:05.123' tm,
          '2024-01-31 10:30:05.123'::TIMESTAMP_MS ms, TIMESTAMP '1969-12-31 23:59:59.999' us,
          '2024-01-31 10:30:05.123456789'::TIMESTAMP_NS ns, [1, 2] list, {'a': 1, 'b': 2} struct,
          '123e4567-e89b-12d3-a456-426614174000'::UUID u, 'hi'::BLOB raw
          UNION ALL BY NAME SELECT NULL AS b) TO '~/t.parquet'""");
    reopen("~");
    assertThat(
        warnings("TABLE t"),
        allOf(
            containsString("'list' is left out"),
            containsString("'struct' is left out"),
            containsString("'ns' holds times finer")));
    assertThat(
        rows("TABLE t"),
        is(
            "-128,255,65535,4294967295,18446744073709551615,-9223372036854775808,0.5,0.1,-1.50,1.250,"
                + "-12345678901234567890.12,é😀,true,1969-12-31,10:30:05.123,2024-01-31 10:30:05.123,"
                + "1969-12-31 23:59:59.999,2024-01-31 10:30:05.123,123e4567-e89b-12d3-a456-426614174000,6869; "
                + "null,".repeat(19)
                + "null"));
    assertThat(
        rows("SELECT MAX(raw) FROM READ_PARQUET('~/t.parquet', binary_as_text => true)"), is("hi"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"snappy", "gzip", "zstd", "lz4_raw", "uncompressed", "zstd, PARQUET_VERSION v2"})
  void readsEveryCodec(String codec) throws Exception {
    duck("COPY (" + MANY + ") TO '~/t.parquet' (ROW_GROUP_SIZE 2048, COMPRESSION " + codec + ")");
    assertThat(rows(SUMMARY), is(duck(SUMMARY)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"snappy", "gzip", "zstd", "lz4", "none"})
  void writesEveryCodec(String codec) throws Exception {
    duck("COPY (" + MANY + ") TO '~/t.parquet'");
    run(
        "COPY (SELECT * FROM READ_PARQUET('~/t.parquet')) TO '~/t.parquet' (compression => '"
            + codec
            + "')");
    assertThat(
        duck("SELECT COUNT(*) FROM (FROM '~/t.parquet' INTERSECT " + MANY + ")"), is("9000"));
    assertThat(rows(SUMMARY), is(duck(SUMMARY)));
  }

  @Test
  void writesSeveralRowGroups() throws Exception {
    duck("COPY (SELECT i FROM range(300000) t(i)) TO '~/in.parquet'");
    run("COPY (SELECT * FROM READ_PARQUET('~/in.parquet')) TO '~/t.parquet'");
    assertThat(duck("SELECT COUNT(*) FROM parquet_metadata('~/t.parquet')"), is("2"));
    assertThat(duck("SELECT SUM(i) FROM '~/t.parquet'"), is("44999850000"));
  }

  @Test
  void ranksAFolderOfPartsAndFollowsItsChanges() throws Exception {
    Files.createDirectory(folder.resolve("edges"));
    duck("COPY (SELECT 1 k, 0.5 conf) TO '~/edges/part-00000.snappy.parquet'");
    duck("COPY (SELECT 0.5 conf, 9 k WHERE false) TO '~/edges/part-00001.snappy.parquet'");
    write("edges/_SUCCESS", "");
    write("edges/.part-00000.snappy.parquet.crc", "x");
    String query =
        "SELECT a.k, CONF() FROM edges a JOIN READ_PARQUET('~/edges') b ON a.k = b.k TOP-K 1";
    for (String source : List.of("~", "edges=~/edges", "~/edges")) {
      reopen(source);
      assertThat(rows(query), is("1,0.5"));
    }
    duck("COPY (SELECT 0.9 conf, 2::BIGINT k) TO '~/edges/part-00002.snappy.parquet'");
    assertThat(rows(query), is("2,0.9"));
    duck("COPY (SELECT 'x' k, 0.5 conf) TO '~/edges/part-00003.snappy.parquet'");
    assertThat(
        error(query),
        allOf(
            containsString("column 'k' as BIGINT"),
            containsString("part-00003.snappy.parquet has it as VARCHAR")));
  }

  @Test
  void readsPartitionFolders() throws Exception {
    duck(
        "COPY (FROM (VALUES (1, 2023, 'a/b +%'), (2, 2024, NULL), (3, 2024, '007')) t(n, y, city)) TO '~/sales' (FORMAT parquet, PARTITION_BY (y, city))");
    reopen("~/sales");
    assertThat(
        rows("SELECT n, y + 1, city FROM sales ORDER BY n"),
        is("1,2024,a/b +%; 2,2025,null; 3,2025,007"));
    Files.createDirectory(folder.resolve("sales/_delta_log"));
    reopen("~/sales");
    assertThat(error("TABLE sales"), containsString("Delta Lake"));
  }

  @Test
  void keepsUnrelatedFilesApart() throws Exception {
    run("COPY (SELECT 1 AS a) TO '~/part.parquet'");
    run("COPY (SELECT 2 AS a LIMIT 0) TO '~/supplier.parquet'");
    reopen("~");
    assertThat(rows("SELECT a, (SELECT COUNT(*) FROM supplier) FROM part"), is("1,0"));
  }

  @Test
  void namesTheFileThatIsDamaged() throws Exception {
    String query = "SELECT * FROM READ_PARQUET('~/%d.parquet')";
    run("COPY (VALUES (1, 'one'), (2, NULL), (3, 'one')) TO '~/good.parquet'");
    byte[] good = Files.readAllBytes(folder.resolve("good.parquet"));
    Files.write(folder.resolve("0.parquet"), Arrays.copyOf(good, good.length - 9));
    assertThat(error(query.formatted(0)), containsString("cut short"));
    write("1.parquet", "a,b\n");
    assertThat(error(query.formatted(1)), containsString("not a Parquet file"));
    assertThat(error("SELECT * FROM READ_CSV('~/good.parquet')"), containsString("READ_PARQUET"));
    int refused = 0;
    for (int at = 0; at < good.length; at++) {
      byte[] bytes = good.clone();
      bytes[at] ^= 0x55;
      Path file = Files.write(folder.resolve("damaged.parquet"), bytes);
      try {
        assertThat(new DataFile("t", file).load(Progress.NONE).table().size(), is(3));
      } catch (StairjoinException e) {
        assertThat(e.getMessage(), startsWith("Cannot read " + file));
        refused++;
      }
    }
    assertThat(refused, greaterThan(good.length / 2));
  }
}
