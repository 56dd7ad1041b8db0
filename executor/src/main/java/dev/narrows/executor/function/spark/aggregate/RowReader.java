package dev.narrows.executor.function.spark.aggregate;

import static dev.narrows.executor.function.spark.aggregate.RowFormat.WORD;

import com.google.common.base.Utf8;
import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.function.Kernel;
import dev.narrows.executor.function.loop.KernelContext;
import dev.narrows.executor.type.PhysicalType;
import dev.narrows.executor.type.Type;
import dev.narrows.executor.vector.Bytes;
import dev.narrows.executor.vector.BytesVector;
import dev.narrows.executor.vector.DoubleVector;
import dev.narrows.executor.vector.FlatVector;
import dev.narrows.executor.vector.ListVector;
import dev.narrows.executor.vector.LongVector;
import dev.narrows.executor.vector.StructVector;
import dev.narrows.executor.vector.Vector;
import dev.narrows.executor.vector.VectorBuffer;
import dev.narrows.executor.vector.WideVector;
import dev.narrows.generator.ScalarFunction;
import java.util.Arrays;

/** Reads structs of the declared type from the {@link RowFormat}, a column at a time. */
@ScalarFunction(value = "spark_deserialize(binary) -> any", canFail = true)
public final class RowReader implements Kernel {
  private final Type.Struct type;
  private final VectorBuffer buffer;

  /**
   * Where some values of one type are.
   *
   * @param holders for each, the struct or array that it is in, and whether it is NULL
   */
  private record Slots(BytesVector holders, int[] addresses, int size) {
    long word(int index) {
      return holders.isNull(index) ? 0 : Bytes.word(holders.data(), addresses[index]);
    }
  }

  public RowReader(KernelContext context) {
    type = RowFormat.rowType(context.binding().resultType());
    buffer = new VectorBuffer(context.memory());
  }

  @Override
  public FlatVector apply(FlatVector[] arguments, int size) {
    return structs(type, (BytesVector) arguments[0], size, buffer);
  }

  private static StructVector structs(
      Type.Struct type, BytesVector rows, int size, VectorBuffer buffer) {
    Vector[] fields = new Vector[type.fields().size()];
    int nullBytes = (int) RowFormat.nullBytes(fields.length);
    for (int field = 0; field < fields.length; field++) {
      VectorBuffer own = buffer.child(field);
      int[] addresses = own.codes(size);
      boolean[] nulls = own.nulls(size);
      for (int row = 0; row < size; row++) {
        require(rows.isNull(row) || rows.lengths()[row] >= nullBytes + fields.length * WORD);
        addresses[row] = rows.starts()[row] + nullBytes + field * WORD;
        nulls[row] = rows.isNull(row) || isSet(rows.data(), rows.starts()[row], field);
      }
      Slots slots = new Slots(rows.withNulls(nulls), addresses, size);
      fields[field] = values(type.fields().get(field).type(), slots, own.child(0));
    }
    return new StructVector(fields, rows.nulls());
  }

  private static ListVector arrays(
      Type element, BytesVector arrays, int size, VectorBuffer buffer) {
    byte[] data = arrays.data();
    int width = RowFormat.width(element);
    int[] lengths = buffer.lengths(size);
    VectorBuffer own = buffer.child(0);
    int total = 0;
    for (int row = 0; row < size; row++) {
      lengths[row] = arrays.isNull(row) ? 0 : elementCount(arrays, row, width);
      int start = arrays.starts()[row];
      int first = start + WORD + (int) RowFormat.nullBytes(lengths[row]);
      int end = Math.addExact(total, lengths[row]);
      Arrays.fill(own.starts(end), total, end, start);
      Arrays.fill(own.lengths(end), total, end, arrays.lengths()[row]);
      int[] addresses = own.codes(end);
      boolean[] nulls = own.nulls(end);
      for (int index = 0; index < lengths[row]; index++) {
        addresses[total + index] = first + index * width;
        nulls[total + index] = isSet(data, start + WORD, index);
      }
      total = end;
    }
    BytesVector holders =
        new BytesVector(data, own.starts(total), own.lengths(total), own.nulls(total));
    Vector elements = values(element, new Slots(holders, own.codes(total), total), own.child(0));
    return ListVector.endToEnd(lengths, size, elements, arrays.nulls(), buffer);
  }

  private static int elementCount(BytesVector arrays, int row, int width) {
    int length = arrays.lengths()[row];
    long count = Bytes.word(arrays.data(), arrays.starts()[row]);
    require(count >= 0 && count <= length);
    require(WORD + RowFormat.nullBytes(count) + count * width <= length);
    return (int) count;
  }

  private static ListVector maps(Type.MapOf type, BytesVector maps, int size, VectorBuffer buffer) {
    int[] keyStarts = buffer.starts(size);
    int[] keyLengths = buffer.lengths(size);
    int[] valueStarts = buffer.child(0).starts(size);
    int[] valueLengths = buffer.child(0).lengths(size);
    for (int row = 0; row < size; row++) {
      if (!maps.isNull(row)) {
        long keyBytes = Bytes.word(maps.data(), maps.starts()[row]);
        require(keyBytes >= 0 && keyBytes <= maps.lengths()[row] - WORD);
        keyStarts[row] = maps.starts()[row] + WORD;
        keyLengths[row] = (int) keyBytes;
        valueStarts[row] = keyStarts[row] + keyLengths[row];
        valueLengths[row] = maps.lengths()[row] - WORD - keyLengths[row];
      }
    }
    BytesVector keyArrays = new BytesVector(maps.data(), keyStarts, keyLengths, maps.nulls());
    BytesVector valueArrays = new BytesVector(maps.data(), valueStarts, valueLengths, maps.nulls());
    ListVector keys = arrays(type.key(), keyArrays, size, buffer.child(1));
    ListVector values = arrays(type.value(), valueArrays, size, buffer.child(2));
    require(Arrays.equals(keys.lengths(), 0, size, values.lengths(), 0, size));
    return keys.withElements(
        new StructVector(new Vector[] {keys.elements(), values.elements()}, null));
  }

  private static FlatVector values(Type type, Slots slots, VectorBuffer buffer) {
    if (type.physical() == PhysicalType.DOUBLE) {
      return floats(type.equals(Type.REAL), slots, buffer);
    }
    if (type.physical() == PhysicalType.LONG && !Type.mayBeWide(type)) {
      return integers(RowFormat.width(type), slots, buffer);
    }
    BytesVector ranges = ranges(slots, buffer);
    return switch (type) {
      case Type.Struct struct -> structs(struct, ranges, slots.size, buffer.child(0));
      case Type.ListOf(Type element) -> arrays(element, ranges, slots.size, buffer.child(0));
      case Type.MapOf map -> maps(map, ranges, slots.size, buffer.child(0));
      case Type.Decimal _ -> decimals(ranges, slots.size, buffer);
      case Type.Simple.STRING -> text(ranges, slots.size);
      default -> ranges;
    };
  }

  private static LongVector integers(int width, Slots slots, VectorBuffer buffer) {
    int unused = Long.SIZE - width * Byte.SIZE;
    long[] values = buffer.longs(slots.size);
    for (int index = 0; index < slots.size; index++) {
      values[index] = slots.word(index) << unused >> unused;
    }
    return new LongVector(values, slots.holders.nulls());
  }

  private static DoubleVector floats(boolean real, Slots slots, VectorBuffer buffer) {
    double[] values = buffer.doubles(slots.size);
    for (int index = 0; index < slots.size; index++) {
      long bits = slots.word(index);
      values[index] = real ? Float.intBitsToFloat((int) bits) : Double.longBitsToDouble(bits);
    }
    return new DoubleVector(values, slots.holders.nulls());
  }

  private static BytesVector ranges(Slots slots, VectorBuffer buffer) {
    BytesVector holders = slots.holders;
    int[] starts = buffer.starts(slots.size);
    int[] lengths = buffer.lengths(slots.size);
    for (int index = 0; index < slots.size; index++) {
      long offset = slots.word(index) >>> Integer.SIZE;
      long length = Integer.toUnsignedLong((int) slots.word(index));
      require(holders.isNull(index) || offset + length <= holders.lengths()[index]);
      starts[index] = holders.isNull(index) ? 0 : holders.starts()[index] + (int) offset;
      lengths[index] = (int) length;
    }
    return new BytesVector(holders.data(), starts, lengths, holders.nulls());
  }

  private static FlatVector decimals(BytesVector ranges, int size, VectorBuffer buffer) {
    long[] highs = buffer.highs(size);
    long[] lows = buffer.longs(size);
    for (int row = 0; row < size; row++) {
      int start = ranges.starts()[row];
      require(ranges.lengths()[row] <= RowFormat.DECIMAL_BYTES);
      highs[row] = ranges.data()[start] >> Byte.SIZE;
      lows[row] = highs[row];
      for (int at = start; at < start + ranges.lengths()[row]; at++) {
        highs[row] = (highs[row] << Byte.SIZE) | (lows[row] >>> -Byte.SIZE);
        lows[row] = (lows[row] << Byte.SIZE) | Byte.toUnsignedLong(ranges.data()[at]);
      }
    }
    return new WideVector(highs, lows, ranges.nulls()).narrowed(size);
  }

  private static BytesVector text(BytesVector ranges, int size) {
    for (int row = 0; row < size; row++) {
      if (!Utf8.isWellFormed(ranges.data(), ranges.starts()[row], ranges.lengths()[row])) {
        throw QueryException.unsupported("A string that is not UTF-8 in one of Spark's rows");
      }
    }
    return ranges;
  }

  private static boolean isSet(byte[] data, int bits, int index) {
    return ((data[bits + index / Byte.SIZE] >> (index % Byte.SIZE)) & 1) != 0;
  }

  private static void require(boolean condition) {
    if (!condition) {
      throw new QueryException(
          ErrorCode.INVALID_VALUE, "A binary is not one of Spark's rows of the declared type");
    }
  }
}
