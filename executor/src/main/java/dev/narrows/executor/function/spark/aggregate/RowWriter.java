package dev.narrows.executor.function.spark.aggregate;

import static dev.narrows.executor.function.spark.aggregate.RowFormat.WORD;
import static dev.narrows.executor.function.spark.aggregate.RowFormat.WORDS;

import dev.narrows.executor.function.Kernel;
import dev.narrows.executor.function.loop.KernelContext;
import dev.narrows.executor.type.Type;
import dev.narrows.executor.type.Value;
import dev.narrows.executor.vector.BytesVector;
import dev.narrows.executor.vector.Dictionary;
import dev.narrows.executor.vector.DictionaryVector;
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

/**
 * Writes each struct in the {@link RowFormat}, byte for byte as Spark does, which compares them so.
 */
@ScalarFunction(value = "spark_serialize(any) -> binary", canFail = true)
public final class RowWriter implements Kernel {
  private final Type.Struct type;
  private final VectorBuffer buffer;
  private byte[] data = {};
  private int end;

  public RowWriter(KernelContext context) {
    type = RowFormat.rowType(context.binding().argumentType(0));
    buffer = new VectorBuffer(context.memory());
  }

  @Override
  public FlatVector apply(FlatVector[] arguments, int size) {
    int[] starts = buffer.starts(size);
    int[] lengths = buffer.lengths(size);
    end = 0;
    data = buffer.bytes(0);
    for (int row = 0; row < size; row++) {
      starts[row] = end;
      if (!arguments[0].isNull(row)) {
        writeStruct(type, (StructVector) arguments[0], row);
      }
      lengths[row] = end - starts[row];
    }
    return new BytesVector(data, starts, lengths, arguments[0].nulls());
  }

  private void writeStruct(Type.Struct struct, StructVector structs, int row) {
    int count = struct.fields().size();
    int nullBytes = (int) RowFormat.nullBytes(count);
    int base = reserve(nullBytes + (long) count * WORD);
    for (int index = 0; index < count; index++) {
      Type member = struct.fields().get(index).type();
      Vector values = structs.fields()[index];
      int start = end;
      long word;
      if (values.isNull(row)) {
        setBit(base, index);
        word = Type.mayBeWide(member) ? range(base, start, 0) : 0;
      } else {
        word = write(member, values, row, base);
      }
      if (Type.mayBeWide(member)) {
        reserve(start + RowFormat.DECIMAL_BYTES - end);
      }
      setSlot(base + nullBytes + index * WORD, word, RowFormat.width(member));
    }
  }

  private void writeArray(Type element, Vector elements, int from, int count) {
    int width = RowFormat.width(element);
    int header = WORD + (int) RowFormat.nullBytes(count);
    int base = reserve(header + (long) count * width);
    WORDS.set(data, base, (long) count);
    for (int index = 0; index < count; index++) {
      if (elements.isNull(from + index)) {
        setBit(base + WORD, index);
      } else {
        setSlot(base + header + index * width, write(element, elements, from + index, base), width);
      }
    }
  }

  private void writeList(Type type, ListVector lists, int row) {
    int from = lists.starts()[row];
    int count = lists.length(row);
    if (type instanceof Type.MapOf(Type key, Type value)) {
      Vector[] entries = ((StructVector) lists.elements()).fields();
      int base = reserve(WORD);
      writeArray(key, entries[0], from, count);
      WORDS.set(data, base, (long) end - base - WORD);
      writeArray(value, entries[1], from, count);
    } else {
      writeArray(((Type.ListOf) type).element(), lists.elements(), from, count);
    }
  }

  /** Appends what does not fit a slot, and returns what the slot holds. */
  private long write(Type type, Vector vector, int row, int base) {
    int start = end;
    return switch (vector) {
      case DictionaryVector(int[] codes, Dictionary dictionary) ->
          write(type, dictionary.values(), codes[row], base);
      case LongVector longs ->
          writeInteger(type, longs.values()[row] >> 63, longs.values()[row], base);
      case WideVector wides -> writeInteger(type, wides.highs()[row], wides.lows()[row], base);
      case DoubleVector doubles ->
          type.equals(Type.REAL)
              ? Float.floatToRawIntBits((float) doubles.values()[row])
              : Double.doubleToRawLongBits(doubles.values()[row]);
      case BytesVector bytes ->
          append(bytes.data(), bytes.starts()[row], bytes.lengths()[row], base);
      case StructVector structs -> {
        writeStruct((Type.Struct) type, structs, row);
        yield range(base, start, end - start);
      }
      case ListVector lists -> {
        writeList(type, lists, row);
        yield range(base, start, end - start);
      }
    };
  }

  /** A decimal of a wide type is the fewest bytes that hold it, the highest first. */
  private long writeInteger(Type type, long high, long low, int base) {
    if (!Type.mayBeWide(type)) {
      return low;
    }
    byte[] bytes = new Value.OfWide(high, low).toBigInteger().toByteArray();
    return append(bytes, 0, bytes.length, base);
  }

  private long append(byte[] source, int from, int length, int base) {
    int start = reserve(length);
    System.arraycopy(source, from, data, start, length);
    return range(base, start, length);
  }

  /** Appends zeros, and returns where they start. */
  private int reserve(long bytes) {
    int start = end;
    data = buffer.bytes(start + RowFormat.padded(bytes));
    end = start + (int) RowFormat.padded(bytes);
    Arrays.fill(data, start, end, (byte) 0);
    return start;
  }

  private void setBit(int bits, int index) {
    data[bits + index / Byte.SIZE] |= (byte) (1 << (index % Byte.SIZE));
  }

  /** The slot holds zeros until now, and the array is padded. */
  private void setSlot(int slot, long value, int width) {
    long used = value & (-1L >>> (Long.SIZE - width * Byte.SIZE));
    WORDS.set(data, slot, (long) WORDS.get(data, slot) | used);
  }

  private static long range(int base, int start, int length) {
    return ((long) (start - base) << Integer.SIZE) | length;
  }
}
