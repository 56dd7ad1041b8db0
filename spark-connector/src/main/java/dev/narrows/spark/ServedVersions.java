package dev.narrows.spark;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.narrows.extensions.BuildIdentity;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.spark.package$;
import scala.util.Properties$;

/**
 * The versions of Spark and Scala that a jar serves, each written as in "3.5_2.12". It runs before
 * any other class of ours, and calls only what every Spark has.
 */
record ServedVersions(List<String> pairs) {
  private static final List<String> PUBLISHED =
      List.of("3.5_2.12", "3.5_2.13", "4.0_2.13", "4.1_2.13", "4.2_2.13");

  /** Why this jar can't be used in this JVM, and which one can. */
  static Optional<String> mismatch() {
    return ofThisJar()
        .mismatch(package$.MODULE$.SPARK_VERSION(), Properties$.MODULE$.versionNumberString());
  }

  Optional<String> mismatch(String spark, String scala) {
    String wanted = minor(spark) + "_" + minor(scala);
    if (spark.matches("3\\.5\\.0(\\D.*)?")) {
      return Optional.of(
          "Spark 3.5.0 rounds decimal products unlike any later release. Use Spark 3.5.1 or later");
    }
    if (pairs.contains(wanted)) {
      return Optional.empty();
    }
    String remedy =
        PUBLISHED.contains(wanted)
            ? "Use dev.narrows:narrows-spark-" + wanted + ":" + BuildIdentity.version()
            : "There are jars only for " + String.join(", ", PUBLISHED);
    return Optional.of(
        "this jar is for Spark %s, and this is Spark %s with Scala %s. %s"
            .formatted(
                String.join(" or ", pairs).replace("_", " with Scala "), spark, scala, remedy));
  }

  private static ServedVersions ofThisJar() {
    try (InputStream text =
        Objects.requireNonNull(ServedVersions.class.getResourceAsStream("served-versions.txt"))) {
      return new ServedVersions(new String(text.readAllBytes(), UTF_8).lines().toList());
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  private static String minor(String version) {
    return version.replaceFirst("^(\\d+\\.\\d+).*", "$1");
  }
}
