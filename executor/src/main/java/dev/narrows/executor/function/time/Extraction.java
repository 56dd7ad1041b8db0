package dev.narrows.executor.function.time;

import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.function.loop.Binding;
import dev.narrows.executor.function.loop.Failures;
import dev.narrows.executor.function.loop.Text;
import dev.narrows.executor.type.Type;
import dev.narrows.generator.ScalarFunction;
import java.time.Year;

/** The functions extract and extract_boolean. */
final class Extraction {
  /** Some producers write the indexing as an option, and not as an argument. */
  private static final String INDEXING = "indexing: UNSPECIFIED, ONE, ZERO";

  private Extraction() {}

  enum Indexing {
    ONE,
    ZERO,
    UNSPECIFIED
  }

  /** The component, and the number that its counting starts at. */
  record Part(Component component, int first) {
    static Part of(Binding binding) {
      Component component = binding.enumeration(0, Component.class);
      if (component.isOfDate() && binding.argumentType(0) instanceof Type.Time) {
        throw QueryException.unsupported("Extracting " + component + " from a time");
      }
      Indexing indexing =
          binding.enumerations().size() > 1
              ? binding.enumeration(1, Indexing.class)
              : Indexing.valueOf(binding.options().getOrDefault("indexing", "UNSPECIFIED"));
      if (indexing != Indexing.UNSPECIFIED) {
        return new Part(component, component.isIndexed() && indexing == Indexing.ONE ? 1 : 0);
      }
      // Only the specification's test cases say what such a call gives: for a Sunday, 7 and 0.
      return switch (component) {
        case SUNDAY_DAY_OF_WEEK -> new Part(Component.MONDAY_DAY_OF_WEEK, 1);
        case MONDAY_DAY_OF_WEEK -> new Part(Component.SUNDAY_DAY_OF_WEEK, 0);
        default -> new Part(component, component.isIndexed() ? 1 : 0);
      };
    }
  }

  @ScalarFunction(
      value = "extract[YEAR](date) -> i64",
      options = INDEXING,
      shortcut = BoundedYear.class)
  static long year(long date) {
    return Calendar.year(date);
  }

  @ScalarFunction(value = "extract[HOUR](timestamp) -> i64", options = INDEXING)
  static long hour(long value, Ticks ticks) {
    return ticks.hourOfDay(value);
  }

  @ScalarFunction(value = "extract[MINUTE](timestamp) -> i64", options = INDEXING)
  static long minute(long value, Ticks ticks) {
    return ticks.minuteOfHour(value);
  }

  @ScalarFunction(value = "extract[SECOND](timestamp) -> i64", options = INDEXING)
  static long second(long value, Ticks ticks) {
    return ticks.secondOfMinute(value);
  }

  @ScalarFunction(value = "extract[*](date) -> i64", options = INDEXING)
  static long ofDate(long date, Part part) {
    return part.component().ofDate(date) + part.first();
  }

  @ScalarFunction(
      value = {"extract[*](timestamp) -> i64", "extract[*](time) -> i64"},
      options = INDEXING)
  static long ofTimestamp(long value, Part part, Ticks ticks) {
    return part.component().isOfDate()
        ? ofDate(ticks.day(value), part)
        : part.component().ofTime(value, ticks);
  }

  @ScalarFunction(value = "extract[*](timestamp, string) -> i64", options = INDEXING)
  static long inZone(
      long value, Text name, Part part, TimeZones zones, Ticks ticks, Failures failures) {
    Zone zone = zones.named(name, failures);
    return switch (part.component()) {
      case UNIX_TIME -> ticks.second(value);
      case TIMEZONE_OFFSET -> zone.offsetAt(ticks.second(value));
      default -> ofTimestamp(zone.toLocal(value, ticks, failures), part, ticks);
    };
  }

  @ScalarFunction("extract_boolean[IS_LEAP_YEAR](date) -> boolean")
  static boolean isInLeapYear(long date) {
    return Year.isLeap(Calendar.year(date));
  }

  @ScalarFunction("extract_boolean[IS_LEAP_YEAR](timestamp) -> boolean")
  static boolean timestampIsInLeapYear(long value, Ticks ticks) {
    return isInLeapYear(ticks.day(value));
  }

  @ScalarFunction("extract_boolean[IS_LEAP_YEAR](timestamp, string) -> boolean")
  static boolean isInLeapYearOfZone(
      long value, Text zone, TimeZones zones, Ticks ticks, Failures failures) {
    return timestampIsInLeapYear(
        zones.named(zone, failures).toLocal(value, ticks, failures), ticks);
  }

  @ScalarFunction("extract_boolean[IS_DST](timestamp, string) -> boolean")
  static boolean isDaylight(
      long value, Text zone, TimeZones zones, Ticks ticks, Failures failures) {
    return zones.named(zone, failures).isDaylightAt(ticks.second(value));
  }
}
