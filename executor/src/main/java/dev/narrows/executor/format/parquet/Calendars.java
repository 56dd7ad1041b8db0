package dev.narrows.executor.format.parquet;

import dev.narrows.executor.plan.SparkRules;
import dev.narrows.executor.plan.SparkRules.Rebase;
import dev.narrows.executor.type.Type;
import java.time.ZoneId;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The calendars of one file's columns, by its footer and, where that is silent, by Spark's rules.
 *
 * @param zone that in which timestamps are rebased
 * @param int96Zone that of the clock which INT96 values show, if it is not UTC
 */
record Calendars(Rebase datetimes, Rebase int96, String zone, @Nullable ZoneId int96Zone) {
  /** Spark's defaults, for a reader in UTC. */
  static final SparkRules DEFAULTS =
      new SparkRules(false, false, true, Rebase.CORRECTED, Rebase.CORRECTED, "UTC", null);

  static Calendars of(Writer writer, SparkRules rules) {
    return new Calendars(
        rebase(writer, "3.0.0", "legacyDateTime", rules.datetimeRebase()),
        rebase(writer, "3.1.0", "legacyINT96", rules.int96Rebase()),
        Objects.requireNonNullElse(writer.sparkProperty("timeZone"), rules.defaultZone()),
        writer.isParquetMr() ? null : rules.int96Zone());
  }

  /** The calendar from which a column is rebased if it is read as this type. */
  @Nullable StoredCalendar of(ParquetColumn column, Type type) {
    if (column.reading() == ParquetColumn.Reading.LEGACY_TIMESTAMP) {
      if (!(type instanceof Type.Timestamp(_, boolean zoned) && zoned)) {
        return null;
      }
      StoredCalendar days = by(int96, HybridCalendar.ofTimestamps(zone, 1_000_000));
      return int96Zone == null ? days : new StoredCalendar.LocalClock(int96Zone, days);
    }
    return switch (column.field().type()) {
      case Type.Timestamp(int precision, _)
          when precision <= 6 && type instanceof Type.Timestamp(_, boolean zoned) && zoned ->
          by(datetimes, HybridCalendar.ofTimestamps(zone, precision == 3 ? 1000 : 1_000_000));
      case Type stored when stored.equals(Type.DATE) && type instanceof Type.Timestamp ->
          of(column, Type.DATE);
      default -> type.equals(Type.DATE) ? by(datetimes, HybridCalendar.ofDates()) : null;
    };
  }

  /** That of the column's own type, which for INT96 Spark takes to have a zone. */
  @Nullable StoredCalendar of(ParquetColumn column) {
    boolean isInt96 = column.reading() == ParquetColumn.Reading.LEGACY_TIMESTAMP;
    return of(column, isInt96 ? new Type.Timestamp(6, true) : column.field().type());
  }

  /** Spark compares the versions as text, too. */
  private static Rebase rebase(Writer writer, String firstModern, String flag, Rebase unsigned) {
    String version = writer.sparkProperty("version");
    if (version == null) {
      return unsigned;
    }
    boolean isLegacy = version.compareTo(firstModern) < 0 || writer.sparkProperty(flag) != null;
    return isLegacy ? Rebase.LEGACY : Rebase.CORRECTED;
  }

  private static @Nullable StoredCalendar by(Rebase rebase, HybridCalendar legacy) {
    return switch (rebase) {
      case CORRECTED -> null;
      case LEGACY -> legacy;
      case EXCEPTION -> new StoredCalendar.Doubtful(legacy.firstModernValue());
    };
  }
}
