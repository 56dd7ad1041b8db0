package dev.narrows.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.narrows.cli.shell.Shell;
import dev.narrows.executor.EngineSettings;
import dev.narrows.executor.listing.DataSources;
import dev.narrows.server.session.SqlEngine;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import org.jline.terminal.Size;
import org.jline.terminal.Sized;
import org.jline.terminal.Terminal.Signal;
import org.jline.terminal.impl.DumbTerminal;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Keys go through JLine to a real engine. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ShellTest {
  private static final String UP = "\033OA";

  @TempDir Path data;
  @TempDir Path state;

  private final ByteArrayOutputStream err = new ByteArrayOutputStream();
  private DumbTerminal keyboard;

  @Test
  void aStatementTakesLinesAndAFailureEndsOnlyItsOwnLine() throws IOException {
    String out =
        type(
            "\\format csv\rSELECT 'a;\rb\\' AS s\rWHERE 1 != 2;\r"
                + "SELECT nothing; SELECT 3 AS skipped;\r"
                + "\\x\rSELECT 4 AS n;\rexit\rSELECT 5 AS late;\r");

    assertThat(out).isEqualTo("s\n\"a;\nb\\\"\n-[ row 1 ]-\nn | 4\n(1 row)\n");
    assertThat(err.toString(UTF_8).lines())
        .satisfiesExactly(
            line -> assertThat(line).startsWith("Time: "),
            line -> assertThat(line).startsWith("Error: ").contains("nothing"),
            line -> assertThat(line).startsWith("Time: "));
  }

  @Test
  void tabCompletesWhatTheSessionHasMade() throws IOException {
    // One Tab gives up soon on a busy machine, and more of them change nothing.
    String tabs = "\t".repeat(60);

    assertThat(
            type(
                "\\format csv\rCREATE TEMP VIEW zebras AS SELECT -7 AS \"Zig zag\";\r"
                    + ("SELECT 1 AS one FROM zebras WHERE zig" + tabs + " < 0;\r")))
        .isEqualTo("one\n1\n");
  }

  @Test
  void quittingDropsAStatementThatWasNotEnded() throws IOException {
    assertThat(type("SELECT 1\r\\q\rSELECT 2;\r")).isEmpty();
    assertThat(err.size()).isZero();
  }

  @Test
  void historyOutlastsTheShellAndIsPrivate() throws IOException {
    String first = type("SELECT 'a\\n' AS\rs;\r");

    assertThat(type(UP + "\r")).contains("a\\n").isEqualTo(first);
    assertThat(Files.getPosixFilePermissions(state.resolve("narrows/history")))
        .isEqualTo(PosixFilePermissions.fromString("rw-------"));
  }

  @Test
  void controlCCancelsTheQueryAndNotTheShell() throws IOException {
    ByteArrayOutputStream out =
        new ByteArrayOutputStream() {
          @Override
          public void flush() {
            if (toString(UTF_8).contains("endless") && !toString(UTF_8).contains("after")) {
              keyboard.raise(Signal.INT);
            }
          }
        };
    type(
        "\\r"
            + "ows all\r"
            + "SELECT n AS endless FROM generate_series(1, 1000000000000) n; SELECT 1 AS skipped;\r"
            + "SELECT 2 AS after;\r",
        out);

    assertThat(out.toString(UTF_8))
        .doesNotContain("skipped")
        .endsWith("after\n-----\n    2\n(1 row)\n");
    assertThat(err.toString(UTF_8)).startsWith("\nCancelled\nTime: ");
  }

  private String type(String keys) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    type(keys, out);
    return out.toString(UTF_8);
  }

  private void type(String keys, OutputStream out) throws IOException {
    InputStream in = new ByteArrayInputStream(keys.getBytes(UTF_8));
    Map<String, String> environment = Map.of("XDG_STATE_HOME", state.toString());
    Terminal terminal = new Terminal(in, out, err, environment);
    Results results = new Results(terminal, out, Results.Place.SCREEN, /* isExact= */ false);
    try (var screen =
            new DumbTerminal("test", "xterm", in, OutputStream.nullOutputStream(), UTF_8);
        Connection connection =
            new LocalConnection(new SqlEngine(DataSources.of(data), EngineSettings.defaults()))) {
      keyboard = screen;
      Sized size = Size.of(80, 24);
      screen.setSize(size);
      Shell.run(screen, new ShellSession(connection, results, terminal), environment);
    }
  }
}
