package dev.stairjoin.storage;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LayoutTest extends LoaderFixture {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "id,name,conf\n1,Zoë,0.5\n2,\"a, b\",1\n",
        "\ufeffid,name,conf\r\n1,Zoë,0.5\r\n2,\"a, b\",1",
        "id,name,conf\r1,Zoë,0.5\r2,\"a, b\",1\r",
        "id;name;conf\n1;Zoë;0,5\n2;a, b;1\n",
        "id\tname\tconf\n1\tZoë\t0.5\n2\ta, b\t1\n",
        "id|name|conf\n1|Zoë|0.5\n2|a, b|1\n",
        "sep=;\nid;name;conf\n1;Zoë;0.5\n2;a, b;1\n",
        "\"id\",\"name\",\"conf\"\n\"1\",\"Zoë\",\"0,5\"\n\"2\",\"a, b\",\"1\"\n",
        "\n\nid,name,conf\n\n1,Zoë,0.5\n,,\n   \n2,\"a, b\",1\n,,\n\n",
        "Scores\nid,name,conf\n1,Zoë,0.5\n2,\"a, b\",1\n",
        "Scores,,\n,,\nid,name,conf\n1,Zoë,0.5\n2,\"a, b\",1\n",
        "\"Best\" scores\nExported,2024-01-31\n\nid,name,conf\n1,Zoë,0.5\n2,\"a, b\",1\n",
        "# a, b, c, d\nid,name,conf\n1,Zoë,0.5\n2,\"a, b\",1\n",
        " id ,name , conf\n 1 ,Zoë, 0.5\n2,\"a, b\",1 \n",
        "id, name, conf\n1, Zoë, 0.5\n2, \"a, b\", 1\n",
        "id,name,conf,\n1,Zoë,0.5,\n2,\"a, b\",1\n",
        "id,name,conf\n1,Zoë,0.5,\n2,\"a, b\",1,\n"
      })
  void everySpellingGivesTheSameTable(String text) {
    assertThat(
        show(load(text)), is("id BIGINT [1, 2]; name VARCHAR [Zoë, a, b]; conf DOUBLE [0.5, 1.0]"));
  }

  @Test
  void namesAreMadeUnique() {
    assertThat(
        load(",a,A,a_2,\n1,2,3,4,5\n").fields().stream().map(Field::name).toList(),
        contains("column1", "a", "A_3", "a_2", "column5"));
  }

  @Test
  void aHeaderWithGapsIsNoTitle() {
    assertThat(show(load(",name\nx,y\nz,w\n")), is("column1 VARCHAR [x, z]; name VARCHAR [y, w]"));
    assertThat(show(load("#id,name\nx,y\nz,w\n")), is("#id VARCHAR [x, z]; name VARCHAR [y, w]"));
    assertThat(error("conf\n0,5\n0,25\n"), containsString("line 2: the row has 2 fields"));
  }

  @Test
  void aHeaderAloneGivesNoRows() {
    assertThat(show(load("a,conf")), is("a VARCHAR []; conf DOUBLE []"));
  }

  @Test
  void quotesInATsvCountOnlyIfTheWholeFileKeepsToThem() {
    assertThat(values(load("t.tsv", "a\tb\n\"x\ty\n\"\"z\"\"\"\t1\n"), 0), contains("x\ty\n\"z\""));
    assertThat(
        values(load("t.tsv", "a\tb\n\"x\" y\t1\n\"z\"\t2\n"), 0), contains("\"x\" y", "\"z\""));
    assertThat(values(load("t.tsv", "a\tb\n\"x\t1\ny\t2\n"), 0), contains("\"x", "y"));
    assertThat(
        values(load("t.tsv", "a\tb\n\"x\"\t1\n5\" disk\t2\n"), 0), contains("\"x\"", "5\" disk"));
  }

  @Test
  void faultsNameTheFileAndLine() {
    assertThat(
        error("a,b\n\"x\ny\",1\n2\n"),
        containsString("t.csv, line 4: the row has 1 field, but the header on line 1 has 2"));
    assertThat(error("a,b\n1,2\n3,4,\n"), containsString("line 3: the row has 3 fields"));
    assertThat(
        error("a,b\n1,2\n3,\"x\n4,5\n"),
        containsString("line 3: a quote is opened and never closed"));
    assertThat(error("a,b\n1,\"x\"y\n"), containsString("line 2: text follows a closing quote"));
    assertThat(error("\"a\"x,b\n1,2\n"), containsString("line 1: text follows a closing quote"));
    assertThat(error(""), containsString("the file is empty"));
    assertThat(error("1,0.5\n2,0.7\n"), containsString("line 1: the first row holds values"));
    assertThat(
        error("t.csv", "a\nb\nZoë\n".getBytes(ISO_8859_1)),
        containsString("line 3: the byte 0xEB is not valid UTF-8"));
    assertThat(error("t.csv", "a,b\n1,2\n".getBytes(UTF_16LE)), containsString("not UTF-8"));
  }

  @Test
  void limitsAreEnforced() {
    assertThat(load("a,".repeat(4095) + "a\n").fields().size(), is(4096));
    assertThat(error("a,".repeat(4096) + "a\n"), containsString("more than 4096 columns"));
    assertThat(error("a".repeat(300_000)), containsString("within the first 256 KiB"));
    assertThat(
        error("a\nb\n\"" + "x\n".repeat(9 << 20)),
        containsString("line 3: the record is longer than 16 MiB"));
  }

  @Test
  void gzipIsReadToItsEnd() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(bytes)) {
      out.write(("a\tb\n" + "1\tx\n".repeat(200_000)).getBytes(UTF_8));
    }
    assertThat(load("t.TSV.GZ", bytes.toByteArray()).table().size(), is(200_000));
    assertThat(
        error("t.tsv.gz", Arrays.copyOf(bytes.toByteArray(), bytes.size() - 20)),
        containsString("t.tsv.gz: the gzip data is cut short"));
  }
}
