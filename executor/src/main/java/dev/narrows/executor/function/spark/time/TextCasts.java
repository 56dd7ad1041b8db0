package dev.narrows.executor.function.spark.time;

import dev.narrows.executor.function.loop.Failure;
import dev.narrows.executor.function.loop.Failures;
import dev.narrows.executor.function.loop.LongRange;
import dev.narrows.executor.function.loop.Text;
import dev.narrows.executor.function.loop.TextWriter;
import dev.narrows.executor.function.time.Zone;
import dev.narrows.generator.ScalarFunction;
import java.util.Optional;

/** Spark's casts between strings and dates or timestamps. */
final class TextCasts {
  private TextCasts() {}

  @ScalarFunction(value = "spark_text_to_date(string) -> date", options = Failures.ON_ERROR)
  static long toDate(Text text, CastReader reader, LongRange range, Failures failures) {
    return reader.readDate(text)
        ? range.fit(reader.time.days(), failures)
        : failures.fail(Failure.MALFORMED);
  }

  /** A time alone is one of today. */
  @ScalarFunction(
      value = "spark_text_to_timestamp(string, string, binary) -> timestamp_tz",
      options = Failures.ON_ERROR)
  static long toTimestamp(
      Text text,
      Text sessionZone,
      Text unusedCatalog,
      CastReader reader,
      Zones zones,
      ZoneCatalog catalog,
      Failures failures) {
    if (!reader.readTimestamp(text)) {
      return failures.fail(Failure.MALFORMED);
    }
    Zone zone = text.length() == 0 ? zones.get(sessionZone) : named(text, catalog, failures);
    if (!reader.hasDate()) {
      long now = System.currentTimeMillis() * Micros.PER_MILLISECOND;
      reader.time.setDate(WallClock.day(WallClock.at(now, zone)));
    }
    return reader.time.toTimestamp(zone, failures);
  }

  /** A zone in the text must exist, but changes nothing. */
  @ScalarFunction(
      value = "spark_text_to_local_timestamp(string, binary) -> timestamp_local",
      options = Failures.ON_ERROR)
  static long toLocalTimestamp(
      Text text, Text unusedCatalog, CastReader reader, ZoneCatalog catalog, Failures failures) {
    return reader.readTimestamp(text)
            && reader.hasDate()
            && (text.length() == 0 || catalog.find(text).isPresent())
        ? Micros.of(reader.time.local(), reader.time.micros, failures)
        : failures.fail(Failure.MALFORMED);
  }

  @ScalarFunction("spark_date_to_text(date) -> string")
  static void ofDate(long date, WallTime time, TextWriter writer) {
    writeDate(time.setDate(date), writer);
  }

  @ScalarFunction("spark_timestamp_to_text(timestamp, string) -> string")
  static void ofTimestamp(long value, Text zone, Zones zones, WallTime time, TextWriter writer) {
    writeDate(time.set(value, zones.get(zone)), writer);
    Digits.writePair(' ', time.hour, writer);
    Digits.writePair(':', time.minute, writer);
    Digits.writePair(':', time.second, writer);
    Digits.writeFraction(time.micros, writer);
  }

  private static void writeDate(WallTime time, TextWriter writer) {
    if (time.year < 0 || time.year > 9999) {
      writer.appendByte(time.year < 0 ? '-' : '+');
    }
    Digits.write(Math.abs(time.year), 4, writer);
    Digits.writePair('-', time.month, writer);
    Digits.writePair('-', time.day, writer);
  }

  private static Zone named(Text name, ZoneCatalog catalog, Failures failures) {
    Optional<ZoneCatalog.Entry> entry = catalog.find(name);
    if (entry.isEmpty()) {
      failures.mark(Failure.TIME_ZONE);
      return Zone.UTC;
    }
    return entry.get().zone();
  }
}
