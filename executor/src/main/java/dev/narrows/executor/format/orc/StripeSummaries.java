package dev.narrows.executor.format.orc;

import dev.narrows.executor.format.ColumnSummary;
import dev.narrows.executor.format.ValueBounds;
import dev.narrows.executor.type.Type;
import dev.narrows.executor.type.Value;
import org.apache.orc.OrcFile;
import org.apache.orc.OrcProto;
import org.jspecify.annotations.Nullable;

/**
 * What a stripe's statistics promise. Those of doubles, decimals and timestamps have been wrong.
 */
final class StripeSummaries {
  private StripeSummaries() {}

  static ColumnSummary of(
      OrcProto.ColumnStatistics statistics, Type type, OrcFile.WriterVersion writer) {
    boolean hasValues = !statistics.hasNumberOfValues() || statistics.getNumberOfValues() > 0;
    boolean hasNulls = !statistics.hasHasNull() || statistics.getHasNull() || !hasValues;
    return new ColumnSummary(bounds(statistics, type, writer), hasNulls, hasValues, null);
  }

  private static @Nullable ValueBounds bounds(
      OrcProto.ColumnStatistics statistics, Type type, OrcFile.WriterVersion writer) {
    OrcProto.IntegerStatistics integers = statistics.getIntStatistics();
    if (type.isInteger() && integers.hasMinimum() && integers.hasMaximum()) {
      return longs(integers.getMinimum(), integers.getMaximum());
    }
    OrcProto.DateStatistics dates = statistics.getDateStatistics();
    // Before the calendar changed, the bounds may be in the old one.
    if (dates.hasMinimum() && dates.hasMaximum() && dates.getMinimum() >= OrcVectors.FIRST_DAY) {
      return longs(dates.getMinimum(), dates.getMaximum());
    }
    OrcProto.StringStatistics strings = statistics.getStringStatistics();
    // Those of a CHAR column have the blanks that its values lose.
    if (strings.hasMinimum()
        && strings.hasMaximum()
        && writer.includes(OrcFile.WriterVersion.HIVE_8732)
        && !strings.getMinimum().endsWith(" ")
        && !strings.getMaximum().endsWith(" ")) {
      return new ValueBounds(
          new Value.OfBytes(strings.getMinimumBytes().toByteArray()),
          new Value.OfBytes(strings.getMaximumBytes().toByteArray()),
          false);
    }
    return null;
  }

  private static ValueBounds longs(long least, long greatest) {
    return new ValueBounds(new Value.OfLong(least), new Value.OfLong(greatest), false);
  }
}
