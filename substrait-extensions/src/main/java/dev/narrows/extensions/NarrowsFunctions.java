package dev.narrows.extensions;

import java.io.InputStream;
import java.util.Objects;

/** The Substrait extension that declares the functions and overloads that the standard lacks. */
public final class NarrowsFunctions {
  public static final String URN = "extension:dev.narrows:functions_narrows";

  /** Functions with Spark's meaning are declared apart, a family in each file. */
  private static final String SPARK_URN_PREFIX = "extension:dev.narrows:functions_spark_";

  private NarrowsFunctions() {}

  public static boolean isOurs(String urn) {
    return urn.equals(URN) || urn.startsWith(SPARK_URN_PREFIX);
  }

  /** Opens the declarations, which are in Substrait's YAML format for simple extensions. */
  public static InputStream openYaml() {
    return Objects.requireNonNull(
        NarrowsFunctions.class.getResourceAsStream("functions_narrows.yaml"));
  }
}
