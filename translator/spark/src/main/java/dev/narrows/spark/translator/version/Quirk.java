package dev.narrows.spark.translator.version;

import dev.narrows.spark.translator.expression.Unsupported;
import java.time.ZoneOffset;
import java.util.function.BooleanSupplier;
import org.apache.spark.package$;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.Literal$;
import org.apache.spark.sql.catalyst.expressions.Sequence;
import org.apache.spark.sql.catalyst.expressions.TryToNumber;
import org.apache.spark.sql.catalyst.util.DateTimeUtils;
import org.apache.spark.sql.catalyst.util.IntervalUtils;
import org.apache.spark.sql.catalyst.util.StringUtils;
import org.apache.spark.sql.types.DayTimeIntervalType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.unsafe.types.ByteArray;
import org.apache.spark.unsafe.types.UTF8String;
import scala.util.Properties$;

/**
 * What only some Sparks do. Fixes reach each line in another patch release, and vendors pick their
 * own, so the running Spark is asked.
 */
public enum Quirk {
  ZERO_WITH_LARGE_EXPONENT_IS_NO_DECIMAL(
      () -> Decimal.fromString(UTF8String.fromString("0e50")) == null),
  SUBSTRING_OF_BINARY_OVERFLOWS(
      () -> ByteArray.subStringSQL(new byte[1], Integer.MIN_VALUE, 1).length > 0),
  NO_DIGITS_ARE_ZERO(
      () -> new TryToNumber(literal(""), literal("9.9")).eval(InternalRow.empty()) != null),
  NEGATIVE_PADDING_FAILS(() -> fails(() -> ByteArray.lpad(new byte[1], -1, new byte[1]))),
  SECONDS_OF_AN_INTERVAL_HAVE_18_DIGITS(
      () ->
          fails(
              () ->
                  IntervalUtils.dayTimeIntervalToDecimal(
                      Long.MAX_VALUE, DayTimeIntervalType.SECOND()))),
  SPACE_MAY_PRECEDE_A_MARKED_TIME(
      () ->
          DateTimeUtils.stringToTimestamp(UTF8String.fromString(" T1:2"), ZoneOffset.UTC)
              .isDefined()),
  LIKE_SPLITS_SURROGATE_PAIRS(
      () -> !"\uD83D\uDE00".matches(StringUtils.escapeLikeRegex("\uD83D\uDE00", '\\'))),
  /** An aggregate can't be tried without a job, so the release has to tell. */
  REGRESSION_COUNTS_UNPAIRED_VALUES(
      () -> package$.MODULE$.SPARK_VERSION().matches("3\\.5\\.1(\\D.*)?")),
  WIDE_SEQUENCE_FAILS(
      () ->
          fails(
              () ->
                  new Sequence(
                          literal(Long.MIN_VALUE), literal(Long.MAX_VALUE), literal(Long.MAX_VALUE))
                      .eval(InternalRow.empty()))),
  SETS_HAVE_THE_ORDER_OF_SCALA_2_12(
      () -> Properties$.MODULE$.versionNumberString().startsWith("2.12."));

  private final boolean present;

  Quirk(BooleanSupplier probe) {
    present = probe.getAsBoolean();
  }

  public boolean isPresent() {
    return present;
  }

  /** Where Spark has the quirk, refuses what the words name, if the condition holds. */
  public void refuseWhen(boolean condition, String what) {
    Unsupported.when(present && condition, what + ", in this release of Spark,");
  }

  private static Literal literal(Object value) {
    return Literal$.MODULE$.apply(value);
  }

  private static boolean fails(Runnable call) {
    try {
      call.run();
      return false;
    } catch (Exception failure) {
      return true;
    }
  }
}
