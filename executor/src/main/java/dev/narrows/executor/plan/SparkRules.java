package dev.narrows.executor.plan;

import java.time.ZoneId;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The settings of Spark that decide what a file is read as.
 *
 * @param isOrc whether the files are ORC, and not Parquet
 * @param widens whether a column can be read as a wider type, which Spark 3.5 refuses
 * @param datetimeRebase like the next, it holds for files that no Spark has signed
 * @param defaultZone that in which timestamps are rebased if their file names none
 * @param int96Zone that of the INT96 values of writers other than parquet-mr, if not UTC
 */
public record SparkRules(
    boolean isOrc,
    boolean caseSensitive,
    boolean widens,
    Rebase datetimeRebase,
    Rebase int96Rebase,
    String defaultZone,
    @Nullable ZoneId int96Zone) {

  /** What is done with the dates and timestamps on which Spark's two calendars disagree. */
  public enum Rebase {
    /** They are taken as they are. */
    CORRECTED,
    /** They are rebased. */
    LEGACY,
    /** They are refused. */
    EXCEPTION
  }

  /** Names that have the same key are one name. */
  public String keyOf(String name) {
    return caseSensitive ? name : name.toLowerCase(Locale.ROOT);
  }
}
