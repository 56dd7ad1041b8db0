package dev.narrows.executor.function.spark.time;

import dev.narrows.executor.function.loop.KernelContext;
import dev.narrows.executor.function.loop.Text;
import dev.narrows.executor.function.loop.TextWriter;
import dev.narrows.executor.function.time.TextCache;
import dev.narrows.executor.function.time.Zone;
import dev.narrows.generator.ScalarFunction;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Writes timestamps by one pattern, in one zone. */
final class PatternWriter {
  private final Zone zone;
  private final @Nullable Layout layout;
  private final @Nullable ModernFormat modern;
  private final @Nullable LegacyFormat legacy;
  private final WallTime time = new WallTime();

  private PatternWriter(String pattern, Zone zone, boolean isLegacy) {
    this.zone = zone;
    modern = isLegacy ? null : new ModernFormat(pattern, false);
    legacy =
        isLegacy
            ? LegacyFormat.of(pattern, zone).orElseThrow(() -> ModernFormat.refusal(pattern))
            : null;
    layout = Layout.forWriting(pattern, isLegacy).orElse(null);
  }

  record Writers(TextCache<PatternWriter> byPattern) {
    static Writers of(KernelContext context) {
      Zone zone = Zones.ofLastArgument(context);
      boolean isLegacy = ParserPolicy.of(context.binding()) == ParserPolicy.LEGACY;
      return new Writers(
          new TextCache<>(
              TextCache.hasConstantFormat(context),
              pattern -> new PatternWriter(pattern, zone, isLegacy)));
    }
  }

  @ScalarFunction(
      value = "spark_date_format(timestamp, string, string) -> string",
      options = ParserPolicy.OPTION)
  static void format(
      long value, Text pattern, Text unusedZone, Writers writers, TextWriter writer) {
    writers.byPattern().get(pattern).write(value, writer);
  }

  private void write(long value, TextWriter writer) {
    time.set(value, zone);
    if (layout != null
        && layout.canWrite(time)
        && (legacy == null || legacy.agreesAt(Micros.second(value)))) {
      layout.write(time, writer);
    } else if (legacy != null) {
      writer.append(legacy.write(value, time));
    } else {
      writer.append(Objects.requireNonNull(modern).write(value, zone));
    }
  }
}
