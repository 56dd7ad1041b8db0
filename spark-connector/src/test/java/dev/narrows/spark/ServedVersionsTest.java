package dev.narrows.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.narrows.extensions.BuildIdentity;
import java.util.List;
import org.junit.jupiter.api.Test;

class ServedVersionsTest {
  private final ServedVersions jar = new ServedVersions(List.of("3.5_2.13"));

  @Test
  void aVendorsBuildIsOfItsVersion() {
    assertThat(jar.mismatch("3.5.10-amzn-1", "2.13.8")).isEmpty();
  }

  @Test
  void namesTheJarToUse() {
    assertThat(jar.mismatch("3.5.10", "2.12.18"))
        .hasValue(
            "this jar is for Spark 3.5 with Scala 2.13, and this is Spark 3.5.10 with Scala"
                + " 2.12.18. Use dev.narrows:narrows-spark-3.5_2.12:"
                + BuildIdentity.version());
    assertThat(jar.mismatch("4.0.5", "2.13.16").orElseThrow()).contains("narrows-spark-4.0_2.13:");
  }

  @Test
  void refusesTheFirstReleaseOfSpark35() {
    assertThat(jar.mismatch("3.5.0", "2.13.8").orElseThrow()).contains("Use Spark 3.5.1 or later");
    assertThat(jar.mismatch("3.5.1", "2.13.8")).isEmpty();
  }

  @Test
  void saysIfThereIsNone() {
    assertThat(jar.mismatch("4.10.0", "2.13.18").orElseThrow())
        .contains("There are jars only for 3.5_2.12, 3.5_2.13, 4.0_2.13, 4.1_2.13, 4.2_2.13");
  }
}
