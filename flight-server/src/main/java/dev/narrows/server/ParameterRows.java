package dev.narrows.server;

import com.google.protobuf.ByteString;
import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.input.ArrowRows;
import dev.narrows.executor.substrait.SubstraitTypes;
import dev.narrows.executor.type.Field;
import dev.narrows.executor.type.Type;
import io.substrait.proto.Expression.Literal;
import io.substrait.util.DecimalUtil;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Period;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.vector.BaseIntVector;
import org.apache.arrow.vector.DateDayVector;
import org.apache.arrow.vector.DateMilliVector;
import org.apache.arrow.vector.FloatingPointVector;
import org.apache.arrow.vector.NullVector;
import org.apache.arrow.vector.PeriodDuration;
import org.apache.arrow.vector.TimeMicroVector;
import org.apache.arrow.vector.TimeMilliVector;
import org.apache.arrow.vector.TimeNanoVector;
import org.apache.arrow.vector.TimeSecVector;
import org.apache.arrow.vector.TimeStampVector;
import org.apache.arrow.vector.UInt8Vector;
import org.apache.arrow.vector.ValueVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.complex.BaseListVector;
import org.apache.arrow.vector.util.Text;

/** Reads the values that a client binds to a prepared statement. Each row is one run of it. */
final class ParameterRows {
  /** A client may read all their results at once, over one connection. */
  private static final int MOST_ROWS = 200;

  private static final int DECIMAL_BYTES = 16;
  private static final int NANOSECONDS = 9;

  private ParameterRows() {}

  static List<List<Literal>> read(ArrowRows source) {
    List<List<Literal>> rows = new ArrayList<>();
    if (!source.fields().isEmpty()) {
      source.forEachBatch(batch -> add(batch, source.fields(), rows));
    }
    return rows;
  }

  private static void add(VectorSchemaRoot batch, List<Field> fields, List<List<Literal>> rows) {
    if (rows.size() + batch.getRowCount() > MOST_ROWS) {
      throw new QueryException(
          ErrorCode.LIMIT_EXCEEDED,
          "This is past the limit of %d sets of values. Upload them as a table, and join that."
              .formatted(MOST_ROWS));
    }
    for (int row = 0; row < batch.getRowCount(); row++) {
      List<Literal> values = new ArrayList<>();
      try {
        for (Field field : fields) {
          values.add(literal(field.type(), batch.getVector(values.size()), row));
        }
      } catch (ArithmeticException _) {
        throw new QueryException(
            ErrorCode.OUT_OF_RANGE,
            "The value of parameter %d is out of range".formatted(values.size() + 1));
      }
      rows.add(values);
    }
  }

  private static Literal literal(Type type, ValueVector column, int row) {
    Literal.Builder value = Literal.newBuilder();
    if (column.isNull(row)) {
      return value.setNull(SubstraitTypes.toProto(withoutValue(type, column))).build();
    }
    switch (type) {
      case Type.Simple.BOOLEAN -> value.setBoolean((Boolean) column.getObject(row));
      case Type.Simple.TINYINT -> value.setI8((int) whole(column, row));
      case Type.Simple.SMALLINT -> value.setI16((int) whole(column, row));
      case Type.Simple.INTEGER -> value.setI32((int) whole(column, row));
      case Type.Simple.BIGINT -> value.setI64(whole(column, row));
      case Type.Simple.REAL -> value.setFp32((float) fractional(column, row));
      case Type.Simple.DOUBLE -> value.setFp64(fractional(column, row));
      case Type.Simple.STRING -> value.setString(text((Text) column.getObject(row)));
      case Type.Simple.UUID -> value.setUuid(bytes(column, row));
      case Type.Simple.BINARY -> value.setBinary(bytes(column, row));
      case Type.FixedBinary _ -> value.setBinary(bytes(column, row));
      case Type.Simple.DATE -> value.setDate(Math.toIntExact(whole(column, row)));
      case Type.Decimal decimal -> value.setDecimal(decimal(decimal, column, row));
      case Type.Time(int precision) ->
          value.getPrecisionTimeBuilder().setPrecision(precision).setValue(whole(column, row));
      case Type.Timestamp(int precision, boolean zoned) ->
          (zoned ? value.getPrecisionTimestampTzBuilder() : value.getPrecisionTimestampBuilder())
              .setPrecision(precision)
              .setValue(whole(column, row));
      case Type.Simple.MONTH_INTERVAL ->
          value.setIntervalYearToMonth(months((Period) column.getObject(row)));
      case Type.DayInterval(int precision) ->
          value.setIntervalDayToSecond(time(0, (Duration) column.getObject(row), precision));
      case Type.Interval _ -> {
        PeriodDuration parts = (PeriodDuration) column.getObject(row);
        int days = Math.toIntExact(parts.getPeriod().get(ChronoUnit.DAYS));
        value
            .getIntervalCompoundBuilder()
            .setIntervalYearToMonth(months(parts.getPeriod()))
            .setIntervalDayToSecond(time(days, parts.getDuration(), NANOSECONDS));
      }
      case Type.ListOf list when column instanceof BaseListVector lists -> {
        ValueVector elements = lists.getChildrenFromFields().getFirst();
        for (int at = lists.getElementStartIndex(row); at < lists.getElementEndIndex(row); at++) {
          value.getListBuilder().addValues(literal(list.element(), elements, at));
        }
        if (!value.hasList()) {
          value
              .getEmptyListBuilder()
              .setType(SubstraitTypes.toProto(withoutValue(list.element(), elements)));
        }
      }
      default ->
          throw QueryException.unsupported(
              "A parameter of the type " + column.getField().getType());
    }
    return value.build();
  }

  /** Arrow's null type says nothing, and text is the type that suits any place. */
  private static Type withoutValue(Type type, ValueVector column) {
    return column instanceof NullVector ? Type.STRING : type;
  }

  private static long whole(ValueVector column, int row) {
    return switch (column) {
      case DateDayVector days -> days.get(row);
      case DateMilliVector days -> Math.floorDiv(days.get(row), Duration.ofDays(1).toMillis());
      case TimeSecVector times -> times.get(row);
      case TimeMilliVector times -> times.get(row);
      case TimeMicroVector times -> times.get(row);
      case TimeNanoVector times -> times.get(row);
      case TimeStampVector times -> times.get(row);
      default -> ((BaseIntVector) column).getValueAsLong(row);
    };
  }

  private static double fractional(ValueVector column, int row) {
    return ((FloatingPointVector) column).getValueAsDouble(row);
  }

  private static ByteString bytes(ValueVector column, int row) {
    return ByteString.copyFrom((byte[]) column.getObject(row));
  }

  private static String text(Text value) {
    ByteString bytes = ByteString.copyFrom(value.copyBytes());
    if (!bytes.isValidUtf8()) {
      throw new QueryException(ErrorCode.INVALID_VALUE, "The text of a parameter is not UTF-8");
    }
    return bytes.toStringUtf8();
  }

  private static Literal.Decimal.Builder decimal(Type.Decimal type, ValueVector column, int row) {
    BigDecimal number =
        column instanceof UInt8Vector unsigned
            ? new BigDecimal(unsigned.getObjectNoOverflow(row))
            : (BigDecimal) column.getObject(row);
    byte[] digits = DecimalUtil.encodeDecimalIntoBytes(number, type.scale(), DECIMAL_BYTES);
    return Literal.Decimal.newBuilder()
        .setPrecision(type.precision())
        .setScale(type.scale())
        .setValue(ByteString.copyFrom(digits));
  }

  private static Literal.IntervalYearToMonth.Builder months(Period period) {
    Period whole = period.normalized();
    return Literal.IntervalYearToMonth.newBuilder()
        .setYears(whole.getYears())
        .setMonths(whole.getMonths());
  }

  /** The seconds of a literal end at 68 years, so the days take over a longer time. */
  private static Literal.IntervalDayToSecond.Builder time(int days, Duration time, int precision) {
    long carried = Math.abs(time.toSeconds()) < Integer.MAX_VALUE ? 0 : time.toDays();
    return Literal.IntervalDayToSecond.newBuilder()
        .setDays(Math.toIntExact(days + carried))
        .setSeconds((int) time.minusDays(carried).toSeconds())
        .setPrecision(precision)
        .setSubseconds(time.toNanosPart() / Math.powExact(10L, NANOSECONDS - precision));
  }
}
