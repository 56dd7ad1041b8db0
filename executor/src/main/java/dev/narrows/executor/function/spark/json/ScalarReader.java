package dev.narrows.executor.function.spark.json;

import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.function.json.JsonScanner;
import dev.narrows.executor.function.loop.KernelContext;
import dev.narrows.executor.function.loop.LongRange;
import dev.narrows.executor.function.loop.LoopBuffers;
import dev.narrows.executor.function.loop.PlainNumber;
import dev.narrows.executor.function.loop.PowersOfTen;
import dev.narrows.executor.function.loop.TextWriter;
import dev.narrows.executor.function.loop.Wide;
import dev.narrows.executor.function.number.Scales;
import dev.narrows.executor.type.Type;
import dev.narrows.executor.vector.BytesVector;
import dev.narrows.executor.vector.DoubleVector;
import dev.narrows.executor.vector.FlatVector;
import dev.narrows.executor.vector.LongVector;
import dev.narrows.executor.vector.VectorBuffer;
import org.jspecify.annotations.Nullable;

/** Reads JSON values as strings, booleans or numbers. */
final class ScalarReader implements ColumnReader {
  private static final int BYTE_VALUES = 256;

  private final JsonScanner scanner = Documents.newScanner();
  private final JsonNumbers numbers = new JsonNumbers();
  private final Type type;
  private final boolean isField;
  private final JsonOutput output;
  private final VectorBuffer buffer;

  ScalarReader(Type type, boolean isField, KernelContext context) {
    this.type = type;
    this.isField = isField;
    output = new JsonOutput(context.binding());
    buffer = new VectorBuffer(context.memory());
  }

  @Override
  public FlatVector read(BytesVector values, int size) {
    return switch (type) {
      case Type.Simple.STRING -> readStrings(values, size);
      case Type.Simple.BOOLEAN -> readBooleans(values, size);
      case Type.Simple.REAL, Type.Simple.DOUBLE -> readFloats(values, size);
      case Type.Decimal decimal -> readDecimals(values, size, decimal);
      case Type integer when integer.isInteger() -> readIntegers(values, size);
      default -> throw QueryException.unsupported("Reading JSON as " + type);
    };
  }

  private FlatVector readStrings(BytesVector values, int size) {
    TextWriter writer = new TextWriter(buffer, size);
    for (int row = 0; row < size; row++) {
      if (!values.isNull(row)) {
        output.copyAsText(ColumnReader.open(values, row, scanner), writer);
      }
      writer.endRow(row);
    }
    return writer.toVector(values.nulls());
  }

  private FlatVector readBooleans(BytesVector values, int size) {
    long[] truths = buffer.longs(size);
    boolean[] nulls = buffer.nulls(size);
    for (int row = 0; row < size; row++) {
      int first = values.isNull(row) ? 0 : values.data()[values.starts()[row]];
      nulls[row] =
          values.isNull(row) || (first != 't' && first != 'f' && ColumnReader.misfit(isField));
      truths[row] = first == 't' ? 1 : 0;
    }
    return new LongVector(truths, nulls, 0, 1);
  }

  private FlatVector readFloats(BytesVector values, int size) {
    double[] floats = buffer.doubles(size);
    boolean[] nulls = nullsOfNumbers(values, size);
    for (int row = 0; row < size; row++) {
      int start = values.starts()[row];
      floats[row] =
          nulls[row]
              ? 0
              : numbers.toFloat(
                  values.data(), start, start + values.lengths()[row], type.equals(Type.REAL));
    }
    return new DoubleVector(floats, nulls);
  }

  private FlatVector readIntegers(BytesVector values, int size) {
    LongRange range = LongRange.ofType(type);
    long[] integers = buffer.longs(size);
    boolean[] nulls = nullsOfNumbers(values, size);
    for (int row = 0; row < size; row++) {
      PlainNumber number = nulls[row] ? null : plainAt(values, row);
      boolean isLong = number != null && number.scale() == 0 && number.unscaled().isNarrow();
      long value = number != null && isLong ? number.unscaled().low() : 0;
      // Jackson lets a byte be unsigned.
      if (type.equals(Type.TINYINT) && value > Byte.MAX_VALUE && value < BYTE_VALUES) {
        value -= BYTE_VALUES;
      }
      boolean fits = isLong && range.contains(value);
      nulls[row] = nulls[row] || (!fits && ColumnReader.misfit(isField));
      integers[row] = fits ? value : 0;
    }
    return LoopBuffers.measured(integers, nulls, size);
  }

  private FlatVector readDecimals(BytesVector values, int size, Type.Decimal decimal) {
    Scales scales = new Scales(0, 0, decimal.scale(), PowersOfTen.asWide(decimal.precision()));
    long[] highs = buffer.highs(size);
    long[] lows = buffer.longs(size);
    boolean[] nulls = nullsOfNumbers(values, size);
    boolean areNarrow = true;
    for (int row = 0; row < size; row++) {
      Wide value = nulls[row] ? null : decimalAt(values, row, scales);
      nulls[row] = value == null;
      highs[row] = value == null ? 0 : value.high();
      lows[row] = value == null ? 0 : value.low();
      areNarrow &= value == null || value.isNarrow();
    }
    return LoopBuffers.decimals(highs, lows, nulls, areNarrow, size);
  }

  private @Nullable Wide decimalAt(BytesVector values, int row, Scales scales) {
    PlainNumber number = plainAt(values, row);
    if (number == null) {
      throw QueryException.unsupported("A decimal in JSON with an exponent, or over 38 digits,");
    }
    boolean fits = scales.rescale(number.unscaled(), number.scale());
    return !fits && ColumnReader.misfit(isField) ? null : number.unscaled();
  }

  private @Nullable PlainNumber plainAt(BytesVector values, int row) {
    int start = values.starts()[row];
    return numbers.toPlain(values.data(), start, start + values.lengths()[row]);
  }

  /** Spark reads some strings as floats and as decimals. */
  private boolean[] nullsOfNumbers(BytesVector values, int size) {
    boolean[] nulls = buffer.nulls(size);
    for (int row = 0; row < size; row++) {
      int first = values.isNull(row) ? 0 : values.data()[values.starts()[row]];
      boolean isNumber = first == '-' || (first >= '0' && first <= '9');
      nulls[row] =
          values.isNull(row)
              || (!isNumber && ColumnReader.misfit(isField && (first != '"' || type.isInteger())));
    }
    return nulls;
  }
}
