package dev.narrows.executor.function.time;

import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.function.loop.Binding;
import dev.narrows.executor.function.loop.Failure;
import dev.narrows.executor.function.loop.Failures;
import dev.narrows.executor.function.loop.KernelContext;
import dev.narrows.executor.function.loop.Text;
import dev.narrows.executor.function.loop.TextWriter;
import dev.narrows.executor.function.loop.Wide;
import dev.narrows.executor.type.Type;
import dev.narrows.generator.ScalarFunction;
import java.util.List;
import java.util.function.Function;

/** Writes dates, times and intervals in a format: strftime, to_char and the casts to strings. */
final class TimeFormatting {

  private TimeFormatting() {}

  record Formats(TextCache<FormatItem[]> compiled, Moment moment, boolean isZoned) {
    static Formats of(KernelContext context) {
      Binding binding = context.binding();
      Function<String, List<FormatItem>> compiler =
          binding.name().equals("to_char") ? TemplateFormat::compile : PercentFormat::compile;
      return new Formats(
          new TextCache<>(
              TextCache.hasConstantFormat(context), compiler.andThen(TimeFormatting::compiled)),
          new Moment(),
          binding.argumentType(0) instanceof Type.Timestamp type && type.zoned());
    }
  }

  @ScalarFunction({"strftime(timestamp, string) -> string", "to_char(timestamp, string) -> string"})
  static void timestamp(
      long value, Text format, Formats formats, Ticks ticks, TextWriter writer, Failures failures) {
    Moment moment =
        formats.isZoned()
            ? formats.moment().ofInstant(value, Zone.UTC, ticks, failures)
            : formats.moment().ofLocal(value, ticks);
    write(formats.compiled().get(format), moment, writer);
  }

  @ScalarFunction("strftime(timestamp, string, string) -> string")
  static void inZone(
      long value,
      Text format,
      Text zone,
      Formats formats,
      TimeZones zones,
      Ticks ticks,
      TextWriter writer,
      Failures failures) {
    Moment moment = formats.moment().ofInstant(value, zones.named(zone, failures), ticks, failures);
    if (!failures.isMarked()) {
      write(formats.compiled().get(format), moment, writer);
    }
  }

  /** The JDK's abbreviations of zones are not those of the IANA database, which PostgreSQL has. */
  @ScalarFunction("to_char(timestamp_tz, string, string) -> string")
  static void templateInZone(
      long value,
      Text template,
      Text zone,
      Formats formats,
      TimeZones zones,
      Ticks ticks,
      TextWriter writer,
      Failures failures) {
    for (FormatItem item : formats.compiled().get(template)) {
      if (item instanceof FormatItem.ZoneName) {
        throw new QueryException(
            ErrorCode.UNSUPPORTED,
            "The pattern TZ of to_char is not supported in a time zone other than UTC; use OF");
      }
    }
    inZone(value, template, zone, formats, zones, ticks, writer, failures);
  }

  /** It takes failures because a format may be invalid, as do those below. */
  @ScalarFunction("strftime(date, string) -> string")
  static void date(long date, Text format, Formats formats, TextWriter writer, Failures failures) {
    write(formats.compiled().get(format), formats.moment().ofDate(date), writer);
  }

  @ScalarFunction("strftime(time, string) -> string")
  static void time(
      long time, Text format, Formats formats, Ticks ticks, TextWriter writer, Failures failures) {
    write(formats.compiled().get(format), formats.moment().ofDate(0).ofTime(time, ticks), writer);
  }

  @ScalarFunction("to_char(interval_compound, string) -> string")
  static void interval(
      Wide packed, Text format, Formats formats, TextWriter writer, Failures failures) {
    FormatItem[] items = formats.compiled().get(format);
    for (FormatItem item : items) {
      if (!item.suitsIntervals()) {
        failures.mark(Failure.CALENDAR_FORMAT);
        return;
      }
    }
    write(items, formats.moment().ofInterval(Intervals.read(packed)), writer);
  }

  @ScalarFunction("cast(date) -> string")
  static void castDate(long date, Formats formats, TextWriter writer) {
    writeDate(formats.moment().ofDate(date), writer);
    writeEra(formats.moment(), writer);
  }

  @ScalarFunction("cast(time) -> string")
  static void castTime(long time, Formats formats, Ticks ticks, TextWriter writer) {
    writeClock(formats.moment().ofTime(time, ticks), writer);
  }

  @ScalarFunction("cast(timestamp) -> string")
  static void castTimestamp(long value, Formats formats, Ticks ticks, TextWriter writer) {
    Moment moment = formats.moment().ofLocal(value, ticks);
    writeDate(moment, writer);
    writeByte(' ', writer);
    writeClock(moment, writer);
    if (formats.isZoned()) {
      FormatItem.Offset.SHORTEST.write(moment, writer);
    }
    writeEra(moment, writer);
  }

  @ScalarFunction("timestamp_text[SQL](timestamp_tz, string) -> string")
  static void sqlText(
      long value,
      Text zone,
      Formats formats,
      TimeZones zones,
      Ticks ticks,
      TextWriter writer,
      Failures failures) {
    Moment moment = formats.moment().ofInstant(value, zones.named(zone, failures), ticks, failures);
    writeInstant(moment, false, writer);
  }

  @ScalarFunction("timestamp_text[JSON](timestamp_tz, string) -> string")
  static void jsonText(
      long value,
      Text zone,
      Formats formats,
      TimeZones zones,
      Ticks ticks,
      TextWriter writer,
      Failures failures) {
    Moment moment = formats.moment().ofInstant(value, zones.named(zone, failures), ticks, failures);
    writeInstant(moment, true, writer);
  }

  private static void writeInstant(Moment moment, boolean isForJson, TextWriter writer) {
    writeDate(moment, writer);
    writeByte(isForJson ? 'T' : ' ', writer);
    writeClock(moment, writer);
    writeOffset(moment.offset, isForJson, writer);
    writeEra(moment, writer);
  }

  /** With seconds if it has any, as local mean time does. */
  static void writeOffset(int offset, boolean alwaysHasMinutes, TextWriter writer) {
    int seconds = Math.abs(offset);
    writeAfter(offset < 0 ? '-' : '+', seconds / 3600, writer);
    if (alwaysHasMinutes || seconds % 3600 != 0) {
      writeAfter(':', seconds / 60 % 60, writer);
    }
    if (seconds % 60 != 0) {
      writeAfter(':', seconds % 60, writer);
    }
  }

  private static void writeDate(Moment moment, TextWriter writer) {
    long year = moment.year > 0 ? moment.year : 1 - moment.year;
    NumberItem.writeDigits(year / 100, 2, '0', writer);
    NumberItem.writeDigits(year % 100, 2, '0', writer);
    writeAfter('-', moment.month, writer);
    writeAfter('-', moment.day, writer);
  }

  private static void writeAfter(char separator, long twoDigits, TextWriter writer) {
    writeByte(separator, writer);
    NumberItem.writeDigits(twoDigits, 2, '0', writer);
  }

  private static void writeClock(Moment moment, TextWriter writer) {
    NumberItem.writeDigits(moment.seconds / 3600, 2, '0', writer);
    writeAfter(':', moment.seconds / 60 % 60, writer);
    writeAfter(':', moment.seconds % 60, writer);
    if (moment.picoseconds != 0) {
      long fraction = moment.picoseconds;
      int digits = FormatItem.Fraction.MOST_DIGITS;
      if (fraction % 1_000_000 == 0) {
        fraction /= 1_000_000;
        digits -= 6;
      }
      for (; fraction % 10 == 0; digits--) {
        fraction /= 10;
      }
      writeByte('.', writer);
      NumberItem.writeDigits(fraction, digits, '0', writer);
    }
  }

  private static void writeEra(Moment moment, TextWriter writer) {
    if (moment.year < 1) {
      writer.append(" BC");
    }
  }

  static void writeByte(char ascii, TextWriter writer) {
    int offset = writer.extend(1);
    writer.data()[offset] = (byte) ascii;
  }

  private static void write(FormatItem[] items, Moment moment, TextWriter writer) {
    for (FormatItem item : items) {
      item.write(moment, writer);
    }
  }

  private static FormatItem[] compiled(List<FormatItem> items) {
    return items.toArray(FormatItem[]::new);
  }
}
