package dev.narrows.spark.scan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.narrows.spark.scan.BothWays.Fate;
import dev.narrows.spark.translator.version.Release;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Spark 4.0 began to read a column as a wider type. Where Spark fails on that, so must we. */
class WideningTest {
  private final BothWays both = new BothWays();

  @Test
  void widensOnlyWhereSparkDoes(@TempDir Path folder) {
    String path =
        both.write(
            "SELECT 1 AS whole, 0.5F AS half, DATE'2020-01-02' AS day, 12345.67 AS amount", folder);
    assertThat(both.read(path, "whole int, half float, day date, amount decimal(9,2)"))
        .isEqualTo(Fate.OFFLOADED);

    Fate widened = Release.SPARK_4_0.isReached() ? Fate.OFFLOADED : Fate.FAILED;
    for (String column :
        List.of("whole bigint", "half double", "day timestamp_ntz", "amount decimal(9,3)")) {
      assertThat(both.read(path, column)).as(column).isEqualTo(widened);
    }
  }
}
