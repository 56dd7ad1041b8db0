package dev.narrows.executor.function.spark.time;

import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.function.loop.Failure;
import dev.narrows.executor.function.loop.Failures;
import dev.narrows.executor.function.loop.KernelContext;
import dev.narrows.executor.function.loop.LongRange;
import dev.narrows.executor.function.loop.Text;
import dev.narrows.executor.function.time.TextCache;
import dev.narrows.executor.function.time.Zone;
import dev.narrows.executor.type.Type;
import dev.narrows.generator.ScalarFunction;
import java.time.Instant;
import java.time.temporal.ChronoField;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads timestamps by one pattern, in one zone. */
final class PatternReader {
  private final Zone zone;
  private final boolean isInstant;
  private final @Nullable Layout layout;
  private final @Nullable ModernFormat modern;
  private final @Nullable LegacyFormat legacy;
  private final WallTime time = new WallTime();

  private PatternReader(String pattern, Zone zone, ParserPolicy policy, boolean isInstant) {
    this.zone = zone;
    this.isInstant = isInstant;
    boolean isLegacy = policy == ParserPolicy.LEGACY;
    modern = isLegacy ? null : new ModernFormat(pattern, true);
    legacy = policy == ParserPolicy.CORRECTED ? null : LegacyFormat.of(pattern, zone).orElse(null);
    if (isLegacy && legacy == null) {
      throw ModernFormat.refusal(pattern);
    }
    layout = Layout.forReading(pattern, isLegacy).orElse(null);
  }

  record Readers(TextCache<PatternReader> byPattern) {
    static Readers of(KernelContext context) {
      Zone zone = Zones.ofLastArgument(context);
      ParserPolicy policy = ParserPolicy.of(context.binding());
      boolean isInstant =
          context.binding().resultType() instanceof Type.Timestamp type && type.zoned();
      return new Readers(
          new TextCache<>(
              TextCache.hasConstantFormat(context),
              pattern -> new PatternReader(pattern, zone, policy, isInstant)));
    }
  }

  /** Spark gives NULL for text that does not match, but never for a time that is out of range. */
  @ScalarFunction(
      value = {
        "spark_to_timestamp(string, string, string) -> timestamp_tz",
        "spark_to_timestamp(string, string, string) -> timestamp_local"
      },
      options = {Constructors.ON_INVALID, ParserPolicy.OPTION})
  static long parse(Text text, Text pattern, Text unusedZone, Readers readers, Failures failures) {
    return readers.byPattern().get(pattern).read(text, failures);
  }

  private long read(Text text, Failures failures) {
    if (layout != null
        && layout.read(text, time)
        && (modern != null || Objects.requireNonNull(legacy).agreesOnLocal(time.local()))) {
      return isInstant && layout.hasOffset()
          ? Micros.of(time.local() - time.offset, time.micros, failures)
          : time.toTimestamp(zone, failures);
    }
    Optional<Instant> found = readSlowly(text.toString());
    if (found.isEmpty()) {
      return failures.fail(Failure.FORMAT_MISMATCH);
    }
    // As in Spark, the whole seconds must fit before the fraction is added.
    long whole = Micros.of(found.get().getEpochSecond(), 0, failures);
    long fraction = found.get().getLong(ChronoField.MICRO_OF_SECOND);
    return LongRange.ALL.add(whole, fraction, failures);
  }

  private Optional<Instant> readSlowly(String text) {
    if (modern == null) {
      return Objects.requireNonNull(legacy).read(text, time);
    }
    Optional<Instant> found = modern.read(text, zone, isInstant);
    if (found.isEmpty() && legacy != null && legacy.accepts(text)) {
      throw new QueryException(
          ErrorCode.INVALID_VALUE, "Only Spark's legacy parser can read a text by its pattern");
    }
    return found;
  }
}
