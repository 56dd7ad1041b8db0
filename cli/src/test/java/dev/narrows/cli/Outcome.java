package dev.narrows.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.util.Map;
import java.util.stream.Stream;

/** What came of a command that ran in this process. */
record Outcome(int status, String out, String err) {
  static Outcome run(Object... arguments) {
    return pipe("", arguments);
  }

  /** Runs as if standard output were a terminal of that width. */
  static Outcome onScreen(int width, Object... arguments) {
    return on(new Devices(false, true, false, false, () -> width), "", arguments);
  }

  static Outcome pipe(String input, Object... arguments) {
    return on(Devices.PIPES, input, arguments);
  }

  static Outcome on(Devices devices, String input, Object... arguments) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    Terminal terminal =
        new Terminal(new ByteArrayInputStream(input.getBytes(UTF_8)), out, err, Map.of(), devices);
    int status =
        NarrowsCommand.run(
            terminal, Stream.of(arguments).map(String::valueOf).toArray(String[]::new));
    return new Outcome(status, out.toString(UTF_8), err.toString(UTF_8));
  }

  String succeeded() {
    assertThat(err).isEmpty();
    assertThat(status).isZero();
    return out;
  }

  void failed(int expectedStatus, String... words) {
    assertThat(err).startsWith("narrows: ").contains(words).doesNotContain("\tat ");
    assertThat(out).isEmpty();
    assertThat(status).isEqualTo(expectedStatus);
  }
}
