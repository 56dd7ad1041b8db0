package dev.narrows.executor.function.time;

import dev.narrows.executor.function.loop.Failure;
import dev.narrows.executor.function.loop.Failures;
import dev.narrows.executor.function.loop.KernelContext;
import dev.narrows.executor.function.loop.LongRange;
import dev.narrows.executor.function.loop.Text;
import dev.narrows.executor.function.loop.TextWriter;
import dev.narrows.executor.type.Type;
import dev.narrows.extensions.text.DatetimeText;
import dev.narrows.generator.ScalarFunction;

/** Casts from strings to dates and times. A zone counts only for a timestamp with a time zone. */
final class TimeParsing {
  private TimeParsing() {}

  record Reader(DatetimeText parts, TimeZones zones, boolean isZoned) {
    static Reader of(KernelContext context) {
      return new Reader(
          new DatetimeText(),
          TimeZones.of(context),
          context.binding().resultType() instanceof Type.Timestamp type && type.zoned());
    }

    /** In seconds. Even where it is ignored, a zone's name must be known. */
    int offset(long local, Text text, Failures failures) {
      if (!parts.zone().isPresent()) {
        return 0;
      }
      int offset = zones.offsetOf(local, parts.zone(), text, failures);
      return isZoned ? offset : 0;
    }
  }

  @ScalarFunction("cast(string) -> date")
  static long toDate(Text text, Reader reader, LongRange range, Failures failures) {
    if (!reader.parts().readTimestamp(text.data(), text.start(), text.end())) {
      return failures.fail(Failure.MALFORMED);
    }
    int _ = reader.offset(0, text, failures);
    return range.fit(reader.parts().epochDay(), failures);
  }

  @ScalarFunction("cast(string) -> timestamp")
  static long toTimestamp(Text text, Reader reader, Ticks ticks, Failures failures) {
    if (!reader.parts().readTimestamp(text.data(), text.start(), text.end())) {
      return failures.fail(Failure.MALFORMED);
    }
    long day = reader.parts().epochDay();
    long offset = reader.offset(reader.parts().localSecond(), text, failures) * ticks.perSecond();
    return ticks.at(day, reader.parts().timeOfDay(ticks.perSecond()) - offset, failures);
  }

  /** A text that is no timestamp stays as it is, for the cast to refuse or to make NULL. */
  @ScalarFunction("with_offset(string, string) -> string")
  static void withOffset(
      Text text, Text name, Reader reader, TextWriter writer, Failures failures) {
    Zone zone = reader.zones().named(name, failures);
    DatetimeText parts = reader.parts();
    writer.append(text);
    if (parts.readTimestamp(text.data(), text.start(), text.end()) && !parts.isInstant()) {
      TimeFormatting.writeByte(' ', writer);
      TimeFormatting.writeOffset(zone.offsetOfLocal(parts.localSecond()), true, writer);
    }
  }

  @ScalarFunction("cast(string) -> time")
  static long toTime(Text text, Reader reader, Ticks ticks, Failures failures) {
    if (!reader.parts().readTime(text.data(), text.start(), text.end())) {
      return failures.fail(Failure.MALFORMED);
    }
    int _ = reader.offset(0, text, failures);
    return reader.parts().timeOfDay(ticks.perSecond());
  }
}
