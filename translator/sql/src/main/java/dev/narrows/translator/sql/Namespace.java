package dev.narrows.translator.sql;

import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The schemas of the one catalog, in alphabetical order. */
public enum Namespace {
  INFORMATION_SCHEMA,
  /** The tables of files, and the views that all share. */
  PUBLIC,
  SYSTEM,
  /** The tables and views of one session. */
  TEMP;

  public static final String CATALOG = "narrows";

  /** The name may be in any letter case. */
  public static Optional<Namespace> named(String name) {
    return Stream.of(values()).filter(schema -> schema.name().equalsIgnoreCase(name)).findFirst();
  }

  public String sqlName() {
    return name().toLowerCase(Locale.ROOT);
  }
}
