package dev.stairjoin.cli.shell;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;

import org.junit.jupiter.api.Test;

class DiscreetHistoryTest {
  @Test
  void keepsNoAttach() {
    DiscreetHistory history = new DiscreetHistory();
    history.add("SELECT attach FROM t;");
    history.add("SELECT 1; attach 'postgres://me:secret@host' AS db;");
    history.add("ATACH 'jdbc:h2:mem:;PASSWORD=secret' AS db;");
    history.add("PASSWORD 'secret';");
    assertThat(history.size(), is(1));
    assertThat(history.get(0), is("SELECT attach FROM t;"));
  }
}
