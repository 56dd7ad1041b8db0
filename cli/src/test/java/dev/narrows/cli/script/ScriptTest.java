package dev.narrows.cli.script;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Statements end where PostgreSQL's lexical rules end them. */
class ScriptTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT 'a;''b;'",
        "SELECT 'ends in \\'",
        "SELECT E'a\\';b', e'\\\\'",
        "SELECT date'\\'",
        "SELECT 1 AS \"a;\"\"b'\"",
        "SELECT $$a;'$$, $t$ $$; $t $$t$",
        "SELECT a$b$, $1",
        "SELECT 1 -- it's; here\n",
        "SELECT /* a /* b; */ c; **/ 1 - -1 / 2",
        "SELECT 1 AS\nexit\n"
      })
  void onlyTheSemicolonOutsideEndsIt(String sql) throws IOException {
    assertThat(steps(sql + ";SELECT 2"))
        .map(step -> ((Step.Sql) step).text())
        .containsExactly(sql, "SELECT 2");
    assertThat(Script.isComplete(sql)).isFalse();
    assertThat(Script.isComplete(sql + "; -- done")).isTrue();
  }

  @ParameterizedTest
  @ValueSource(strings = {"'a;", "\"a;", "$x$ a $$;", "/* /* */;", "E'\\';"})
  void whatIsNeverClosedWaitsForMoreAndIsNotDropped(String rest) throws IOException {
    assertThat(Script.isComplete("SELECT 1; " + rest)).isFalse();
    assertThat(steps("SELECT 1; " + rest).getLast()).isEqualTo(new Step.Sql(rest, "", 1));
  }

  @Test
  void commandsAndStatementsKnowTheirLines() throws IOException {
    assertThat(steps("-- title\nExplain 1;;\r\n\\format  csv;\r\n/*\n*/ VALUES 2;\nquit\n-- end"))
        .containsExactly(
            new Step.Sql("-- title\nExplain 1", "explain", 2),
            new Step.Command("\\format", "csv", 3),
            new Step.Sql("VALUES 2", "values", 5),
            new Step.Command("\\q", "", 6));
    assertThatThrownBy(() -> steps("SELECT 1\n\\x")).hasMessageContaining("semicolon before \\x");
  }

  @Test
  void readsNothingPastASemicolon() throws IOException {
    StringReader pipe = new StringReader("SELECT 1;x");

    assertThat(new Script(pipe).next()).isNotNull();
    assertThat(pipe.read()).isEqualTo('x');
  }

  private static List<Step> steps(String text) throws IOException {
    Script script = new Script(text);
    List<Step> steps = new ArrayList<>();
    for (Step step = script.next(); step != null; step = script.next()) {
      steps.add(step);
    }
    return steps;
  }
}
