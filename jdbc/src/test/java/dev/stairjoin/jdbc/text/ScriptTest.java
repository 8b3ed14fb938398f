package dev.stairjoin.jdbc.text;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.is;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ScriptTest {
  @Test
  void splitsOutsideQuotesAndComments() {
    Script script = Script.split("a ';''' \";\" -- ;\n b;; /* ; */\r\n  c E'\\';' ; -- end");
    assertThat(
        script.statements(),
        contains(
            new Script.Piece("a ';''' \";\" -- ;\n b", 1, 1), new Script.Piece("c E'\\';'", 3, 3)));
    assertThat(script.terminated(), is(true));
  }

  @ParameterizedTest
  @ValueSource(strings = {"a; b", "a; 'b;", "a; \"b;", "a; /* b;", "a; b -- ;"})
  void keepsAnUnfinishedStatement(String text) {
    Script script = Script.split(text);
    assertThat(script.statements().size(), is(2));
    assertThat(script.terminated(), is(false));
  }
}
