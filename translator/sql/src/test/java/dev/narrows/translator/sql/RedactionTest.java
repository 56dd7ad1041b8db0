package dev.narrows.translator.sql;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class RedactionTest {
  @Test
  void namesStayAndValuesGo() {
    assertThat(
            Redaction.of(
                "SELECT t1.\"a 'b\", $1\n FROM t1 WHERE s = 'it''s 4' AND n IN (1.5e3, .5)"))
        .isEqualTo("SELECT t1.\"a 'b\", $1 FROM t1 WHERE s = ? AND n IN (?, ?)");
    assertThat(Redaction.of("SELECT E'a\\'secret', x'ff', date'2020-01-01', U&'secret'"))
        .isEqualTo("SELECT ?, ?, date?, U&?");
  }

  @Test
  void commentsGoWithWhatTheyHold() {
    assertThat(Redaction.of("SELECT/* it's /* a */ secret */a-- don't\n, 'secret'"))
        .isEqualTo("SELECT a , ?");
  }

  @Test
  void faultyTextGivesNothingAway() {
    for (String rest : List.of("`it's`, 'secret'", "'it\\'s secret'", "‘secret’")) {
      assertThat(Redaction.ofFaulty("SELECT 1, " + rest)).isEqualTo("SELECT ?, ...");
    }
    assertThat(Redaction.of("SELECT 'open secret")).isEqualTo("SELECT ?");
    assertThat(Redaction.of("SELECT $$a secret$$")).isEqualTo("SELECT ...");
    assertThat(Redaction.of("SELECT \"open, 'secret'")).isEqualTo("SELECT ...");
    assertThat(Redaction.of("SELECT 1 /* secret")).isEqualTo("SELECT ?");
  }
}
