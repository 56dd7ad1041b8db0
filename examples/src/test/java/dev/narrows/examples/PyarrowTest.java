package dev.narrows.examples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

@EnabledIfSystemProperty(
    named = "python",
    matches = ".+",
    disabledReason = "-Dpython names no Python that has pyarrow with Flight")
class PyarrowTest extends Servers {
  private static final String EXAMPLE = "python/pyarrow_example.py";

  @Test
  void theExampleRunsWithAndWithoutTlsAndALogin() throws Exception {
    for (Access access : all) {
      assertThat(python(EXAMPLE, access, access.environment())).isEqualTo("ASIA 5\nEUROPE 42\n");
    }
    assertThat(python(EXAMPLE, guarded, wrongPassword())).contains("password is wrong");
  }

  @Test
  void uploadsOfEachTypeComeBackWhole() throws Exception {
    assertThat(python("src/test/python/uploads.py", open, Map.of())).isEqualTo("All is well\n");
  }

  private static String python(String script, Access access, Map<String, String> environment)
      throws IOException {
    ProcessBuilder builder =
        new ProcessBuilder(System.getProperty("python"), script, access.address());
    builder.environment().putAll(environment);
    return new String(
        builder.redirectErrorStream(true).start().getInputStream().readAllBytes(), UTF_8);
  }
}
