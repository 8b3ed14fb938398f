package dev.stairjoin.jdbc;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.startsWith;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReadCsvTest extends FileFixture {
  private String csv(String text, String options) throws Exception {
    Files.deleteIfExists(folder.resolve("t.csv"));
    write("t.csv", text);
    reopen("");
    return rows("SELECT * FROM READ_CSV('~/t.csv'" + options + ")");
  }

  private String refusal(String text, String options) {
    return assertThrows(SQLException.class, () -> csv(text, options)).getMessage();
  }

  @Test
  void takesShortRowsOnlyIfTold() throws Exception {
    assertThat(csv("a,b,c\n1,2\n3,4,5\n", ", short_rows => true"), is("1,2,null; 3,4,5"));
    assertThat(refusal("a,b,c\n1,2\n3,4,5\n", ""), containsString("has 2 fields"));
    assertThat(
        refusal("a,b\n1,2\n3,4,5\n", ", short_rows => true"), containsString("has 3 fields"));
  }

  @Test
  void textThatTheFirstQuerySkippedIsReadForALaterOne() throws Exception {
    duck(
        "COPY (SELECT i AS id, 'n' || i % 7 AS name, CASE WHEN i = 79999 THEN 'many' ELSE i::VARCHAR END AS late, 0.5 AS conf FROM range(80000) t(i)) TO '~/t.csv'");
    reopen("~");
    assertThat(warnings("SELECT id FROM t TOP-K 1"), is(""));
    assertThat(warnings("SELECT MAX(name) FROM t"), containsString("row 80000 holds 'many'"));
    assertThat(
        rows("SELECT * FROM t WHERE id > 79997"), is("79998,n2,79998,0.5; 79999,n3,many,0.5"));
  }

  @Test
  void isOneUncertainTableHoweverItIsNamed() throws Exception {
    write("r.csv", "k,conf\n1,0.5\n2,0.25\n");
    reopen("~/r.csv");
    run("CREATE VIEW v AS SELECT k FROM read_csv('~/r.csv')");
    for (String other : List.of("READ_CSV('~/r.csv')", "TABLE(read_csv('~/./r.csv'))", "r", "v")) {
      String query =
          "SELECT a.k, CONF() FROM READ_CSV('~/r.csv') a JOIN " + other + " b ON a.k = b.k TOP-K 2";
      assertThat(rows(query), is("1,0.5; 2,0.25"));
      assertThat(rows("EXPLAIN " + query), containsString("TopKJoin"));
    }
    assertThat(
        rows(
            "WITH r AS (SELECT k + 1 AS k FROM READ_CSV('~/r.csv')) SELECT r.k, s.k FROM r, READ_CSV('~/r.csv') s WHERE r.k = s.k"),
        is("2,2"));
    assertThat(
        rows("WITH r AS (SELECT 9 AS k) SELECT k, (SELECT MAX(k) FROM READ_CSV('~/r.csv')) FROM r"),
        is("9,2"));
  }

  @Test
  void reusesPlansAndFollowsChanges() throws Exception {
    write("it's.csv", "k,conf\n1,0.5\n2,0.25\n");
    write("other.csv", "k,conf\n7,0.5\n");
    String query =
        "SELECT a.k, CONF() FROM READ_CSV('~/%1$s') a JOIN READ_CSV('~/./%1$s') b USING (k) TOP-K %2$d";
    assertThat(rows(query.formatted("it''s.csv", 1)), is("1,0.5"));
    assertThat(rows(query.formatted("it''s.csv", 2)), is("1,0.5; 2,0.25"));
    assertThat(database.reusedPlans(), is(1L));
    assertThat(rows(query.formatted("other.csv", 2)), is("7,0.5"));
    write("it's.csv", "k,conf\n3,0.75\n");
    assertThat(rows(query.formatted("it''s.csv", 2)), is("3,0.75"));
    assertThat(rows("SHOW TABLES"), is(""));
  }

  @Test
  void followsALinkThatIsPointedElsewhere() throws Exception {
    write("old.csv", "k,conf\n1,0.5\n");
    write("new.csv", "k,conf\n2,0.25\n");
    reopen("~/old.csv");
    Path link = Files.createSymbolicLink(folder.resolve("latest.csv"), Path.of("old.csv"));
    String query = "SELECT a.k, CONF() FROM READ_CSV('~/latest.csv') a, READ_CSV('~/new.csv') b";
    assertThat(rows(query), is("1,0.125"));
    Files.delete(link);
    Files.createSymbolicLink(link, Path.of("new.csv"));
    assertThat(rows(query), is("2,0.25"));
  }

  @Test
  void tellsCallsApartByLetterCase() throws Exception {
    write("t.csv", "a\nx\nX\n");
    assertThat(
        rows(
            "SELECT (SELECT MAX(a) FROM READ_CSV('~/t.csv', null_text => 'x')), (SELECT MAX(a) FROM READ_CSV('~/t.csv', null_text => 'X'))"),
        is("X,x"));
  }

  @Test
  void eachAmbiguityNamesTheOptionThatSettlesIt() throws Exception {
    String amounts = "a;b\n1.234;x\n";
    assertThat(refusal(amounts, ""), containsString("decimal_mark"));
    assertThat(csv(amounts, ", decimal_mark => '.'"), is("1.234,x"));
    assertThat(csv(amounts, ", decimal_mark => ','"), is("1234,x"));
    String dates = "d\n01/02/2024\n";
    assertThat(refusal(dates, ""), containsString("date_order"));
    assertThat(csv(dates, ", date_order => 'DMY'"), is("2024-02-01"));
    assertThat(csv(dates + "01.03.2024\n", ", date_order => 'mdy'"), is("2024-01-02; 2024-01-03"));
    assertThat(refusal("1,2\n3,4\n", ""), containsString("header => false"));
    assertThat(csv("1,2\n3,4\n", ", header => false"), is("1,2; 3,4"));
    assertThat(csv("1,2\n3,4\n", ", header => true"), is("3,4"));
    String quotes = "a,b\n\"x,1\ny,2\n";
    assertThat(refusal(quotes, ""), containsString("quote => ''"));
    assertThat(csv(quotes, ", quote => ''"), is("\"x,1; y,2"));
    String titled = "x,y\np,q,r\ns,t,u\n";
    assertThat(refusal(titled, ""), containsString("skip_lines"));
    assertThat(csv(titled, ", skip_lines => 1"), is("s,t,u"));
    assertThat(csv(titled, ", skip_lines => 1, header => false"), is("p,q,r; s,t,u"));
  }

  @Test
  void takesOtherSeparatorsQuotesAndNulls() throws Exception {
    assertThat(
        csv("a:b\n'x:''y':-\n-:2\n", ", separator => ':', quote => '''', null_text => '-'"),
        is("x:'y,null; null,2"));
    assertThat(csv("a,b\tc\nx,y\t3\n", ", separator => '\\t'"), is("x,y,3"));
    assertThat(csv("a,b\n\"\",\n", ""), is(",null"));
    assertThat(csv("\"a\",\"b\"\n\"x\",\"\"\n", ""), is("x,null"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"windows-1252", "UTF-16"})
  void decodesAStatedEncoding(String encoding) throws Exception {
    Files.writeString(folder.resolve("t.csv"), "a,b\ncafé €,1\n", Charset.forName(encoding));
    assertThat(error("SELECT * FROM READ_CSV('~/t.csv')"), containsString("encoding =>"));
    assertThat(
        rows("SELECT a, b + 1 FROM READ_CSV('~/t.csv', encoding => '" + encoding + "')"),
        is("café €,2"));
  }

  @Test
  void takesDeclaredTypes() throws Exception {
    String text = "id,unit price,n,day\n007,1,9223372036854775807,2024-01-31\n8,02.5,NA,\n";
    assertThat(
        csv(text, ", types => 'ID bigint, unit price DOUBLE, \"n\" BIGINT, day TIMESTAMP'"),
        is("7,1.0,9223372036854775807,2024-01-31 00:00:00; 8,2.5,null,null"));
    assertThat(csv("a,b\n1.50,1.50\n", ", all_text => true, types => 'b DOUBLE'"), is("1.50,1.5"));
    assertThat(
        refusal("a\n" + "1\n".repeat(200_000) + "1.5\n", ", types => 'a BIGINT'"),
        containsString("line 200002: '1.5' in column 'a' is not a BIGINT"));
    assertThat(refusal(text, ", types => 'x DATE'"), containsString("'x', which is not a column"));
    assertThat(refusal(text, ", types => 'id MONEY'"), containsString("expected a list such as"));
  }

  @Test
  void warnsOfAHeaderThatMayBeData() throws Exception {
    write("t.csv", "ann,0.5\nbob,0.25\n");
    assertThat(
        warnings("SELECT * FROM READ_CSV('~/t.csv')"), containsString("header => true or false"));
    assertThat(warnings("SELECT * FROM READ_CSV('~/t.csv', header => true)"), is(""));
  }

  @Test
  void warnsOfNumbersAndDatesThatAreReadAsText() throws Exception {
    write("t.csv", "price,day\n$5,31/01/2024\n$12.50,01/31/2024\n");
    assertThat(
        warnings("SELECT * FROM READ_CSV('~/t.csv')"),
        allOf(
            containsString("'price' is read as text, because its numbers have a unit"),
            containsString("'day' is read as text, because its values fit no one spelling")));
    assertThat(warnings("SELECT * FROM READ_CSV('~/t.csv', all_text => true)"), is(""));
  }

  @Test
  void refusesBadCalls() {
    assertThat(
        refusal("a\n", ", sep => ';'"),
        startsWith("READ_CSV has no option 'sep'. It takes separator,"));
    assertThat(refusal("a\n", ", header => 'maybe'"), containsString("expected 'true' or 'false'"));
    assertThat(refusal("a\n", ", separator => '::'"), containsString("one ASCII character"));
    assertThat(refusal("a\n", ", encoding => 'morse'"), containsString("character set"));
    assertThat(refusal("a\n", ", header => true, HEADER => true"), containsString("given twice"));
    assertThat(refusal("a\n", ", header => 1 + 1"), containsString("must be a string"));
    assertThat(refusal("a\n", ", ';'"), containsString("name => value"));
    assertThat(error("SELECT * FROM READ_CSV(1)"), containsString("starts with a path"));
    assertThat(
        error("SELECT * FROM READ_CSV('~/no.csv')"), is("Cannot read ~/no.csv: no such file"));
  }

  @Test
  void externalAccessLeavesOnlyTheFilesOfTheUrl() throws Exception {
    write("r.csv", "a\n1\n");
    write("s.csv", "a\n2\n");
    reopen("~/r.csv");
    String read = "SELECT * FROM READ_CSV('~/s.csv')";
    run("CREATE VIEW v AS " + read);
    assertThat(rows(read), is("2"));
    PreparedStatement query = database.connection.prepareStatement(expand(read));
    PreparedStatement copy =
        database.connection.prepareStatement(expand("COPY (TABLE r) TO '~/out.csv'"));
    run("SET external_access = false");
    String refused = "is not allowed, because external_access is false";
    assertThat(
        assertThrows(SQLException.class, query::execute).getMessage(), containsString(refused));
    assertThat(
        assertThrows(SQLException.class, copy::execute).getMessage(), containsString(refused));
    for (String sql :
        List.of(
            read,
            "TABLE v",
            "SELECT * FROM READ_PARQUET('~/none')",
            "SELECT * FROM \"READ_CSV('~/s.csv')\"",
            "COPY (TABLE r) TO '~/out.csv'")) {
      assertThat(error(sql), containsString(refused));
    }
    assertThat(error("SET external_access = true"), containsString("cannot be switched on again"));
    assertThat(rows("TABLE r"), is("1"));
    assertThat(files(), is(List.of("r.csv", "s.csv")));
    reopen("~/r.csv;external_access=false;external_access=true");
    assertThat(error(read), containsString(refused));
  }

  @Test
  void refusesInputPastTheLimits() {
    assertThat(refusal("a,".repeat(4096) + "a\n", ""), containsString("more than 4096 columns"));
    assertThat(refusal("a\nb\n" + "x".repeat(17 << 20), ""), containsString("longer than 16 MiB"));
    assertThat(
        error("SELECT " + "(".repeat(10_000) + "1" + ")".repeat(10_000)),
        containsString("nested too deeply"));
    assertThat(error("SELECT 1" + " + 1".repeat(200_000)), containsString("in one expression"));
    assertThat(error("SELECT 1" + ", 1".repeat(4096)), containsString("more than 4096 columns"));
    assertThat(error("SELECT 1" + " ".repeat(16_000_000)), containsString("longer than"));
  }
}
