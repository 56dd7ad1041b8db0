package dev.narrows.executor.function.time;

import dev.narrows.executor.function.loop.Binding;
import dev.narrows.executor.function.loop.Failure;
import dev.narrows.executor.function.loop.Failures;
import dev.narrows.executor.function.loop.KernelContext;
import dev.narrows.executor.function.loop.LongRange;
import dev.narrows.executor.function.loop.Text;
import dev.narrows.extensions.text.TextCursor;
import dev.narrows.generator.ScalarFunction;
import java.util.List;

/** Reads dates and times in a format: Substrait's strptime functions, and PostgreSQL's. */
final class FormattedParsing {
  private static final int STRPTIME_YEAR = 1900;

  private FormattedParsing() {}

  /**
   * @param isLenient whether the text may end before the format does, or go on after it, as it may
   *     in PostgreSQL
   */
  record Reader(
      TextCache<List<FormatItem>> formats,
      TextCursor cursor,
      ParsedFields fields,
      boolean isLenient) {
    static Reader of(KernelContext context) {
      Binding binding = context.binding();
      boolean isTemplate = binding.name().startsWith("to_");
      return new Reader(
          new TextCache<>(
              TextCache.hasConstantFormat(context),
              isTemplate ? TemplateFormat::compile : PercentFormat::compile),
          new TextCursor(),
          new ParsedFields(isTemplate ? 0 : STRPTIME_YEAR),
          isTemplate);
    }

    ParsedFields read(Text text, Text format, Failures failures) {
      cursor.start(text.data(), text.start(), text.end());
      fields.clear();
      cursor.skipSpaces();
      if (!matches(formats.get(format))) {
        failures.mark(Failure.FORMAT_MISMATCH);
        fields.clear();
      }
      return fields;
    }

    private boolean matches(List<FormatItem> items) {
      for (int index = 0; index < items.size() && !(isLenient && cursor.isAtEnd()); index++) {
        if (!items.get(index).read(cursor, fields)) {
          return false;
        }
      }
      cursor.skipSpaces();
      return isLenient || cursor.isAtEnd();
    }
  }

  @ScalarFunction({"strptime_date(string, string) -> date", "to_date(string, string) -> date"})
  static long date(Text text, Text format, Reader reader, LongRange range, Failures failures) {
    return range.fit(reader.read(text, format, failures).epochDay(failures), failures);
  }

  @ScalarFunction("strptime_time(string, string) -> time")
  static long time(Text text, Text format, Reader reader, Ticks ticks, Failures failures) {
    return reader.read(text, format, failures).timeOfDay(ticks, failures);
  }

  /** Without a zone, the text is in UTC. */
  @ScalarFunction({
    "strptime_timestamp(string, string) -> timestamp_tz",
    "to_timestamp(string, string) -> timestamp_tz"
  })
  static long timestamp(
      Text text, Text format, Reader reader, TimeZones zones, Ticks ticks, Failures failures) {
    ParsedFields fields = reader.read(text, format, failures);
    long local = ticks.at(fields.epochDay(failures), fields.timeOfDay(ticks, failures), failures);
    long offset = zones.offsetOf(ticks.second(local), fields.zone(), text, failures);
    return ticks.plusSeconds(local, -offset - fields.offset(), failures);
  }

  /** The specification says both that a zone in the text is then an error, and that it wins. */
  @ScalarFunction({
    "strptime_timestamp(string, string, string) -> timestamp_tz",
    "to_timestamp(string, string, string) -> timestamp_tz"
  })
  static long inZone(
      Text text,
      Text format,
      Text name,
      Reader reader,
      TimeZones zones,
      Ticks ticks,
      Failures failures) {
    Zone zone = zones.named(name, failures);
    long value = timestamp(text, format, reader, zones, ticks, failures);
    return reader.fields().hasZone() ? value : zone.toInstant(value, ticks, failures);
  }
}
