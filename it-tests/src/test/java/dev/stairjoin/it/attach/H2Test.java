package dev.stairjoin.it.attach;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;

import java.sql.DriverManager;
import java.sql.SQLException;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class H2Test extends AttachContract {
  private static final String URL = "jdbc:h2:mem:attached";

  @BeforeAll
  void start() throws SQLException {
    load(new Client(DriverManager.getConnection(URL)), "ATTACH '" + URL + "' AS db");
  }

  @Test
  void aCompositeKeyTellsRowsApart() throws SQLException {
    theirs.run(
        "CREATE TABLE pairs (a VARCHAR, b VARCHAR, conf DOUBLE, PRIMARY KEY (a, b))",
        "INSERT INTO pairs VALUES ('x', 'yz', 0.5), ('xy', 'z', 0.5)");
    assertThat(
        ours.rows("SELECT CONF() FROM db.pairs p, db.public.pairs q ORDER BY CONF"),
        contains("0.5", "0.5", "0.25", "0.25"));
  }

  @Test
  void anEmbedderCanForbidAttaching() throws SQLException {
    try (Client client = Client.stairjoin("SET external_access = false")) {
      assertThat(client.error(attach), containsString("external_access"));
    }
  }

  @Test
  void noWordIsReserved() throws SQLException {
    assertThat(
        ours.rows("SELECT attach, detach FROM (VALUES (1, 2)) t (attach, detach)"),
        contains("1|2"));
  }
}
