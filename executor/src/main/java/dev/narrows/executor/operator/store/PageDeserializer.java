package dev.narrows.executor.operator.store;

import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.simd.PackedIntegers;
import dev.narrows.executor.simd.Widening;
import dev.narrows.executor.vector.Bounds;
import dev.narrows.executor.vector.BytesVector;
import dev.narrows.executor.vector.Dictionary;
import dev.narrows.executor.vector.DictionaryVector;
import dev.narrows.executor.vector.DoubleVector;
import dev.narrows.executor.vector.FlatVector;
import dev.narrows.executor.vector.Vector;
import dev.narrows.executor.vector.VectorBuffer;
import dev.narrows.executor.vector.WideVector;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/** Reads what a {@link PageSerializer} wrote. Strings stay where they were decompressed. */
@SuppressWarnings("ByteBufferBackingArray") // It wraps whole arrays.
public final class PageDeserializer {
  private static final PageSerializer.Form[] FORMS = PageSerializer.Form.values();

  private final VectorBuffer[] buffers;

  public PageDeserializer(int width, MemoryBudget memory) {
    buffers = VectorBuffer.array(width, memory);
  }

  /**
   * The page is valid until the next call.
   *
   * @param serialized is followed by the padding that kernels need
   */
  public Page read(byte[] serialized) {
    ByteBuffer bytes = ByteBuffer.wrap(serialized).order(ByteOrder.nativeOrder());
    int size = bytes.getInt();
    Vector[] columns = new Vector[buffers.length];
    for (int channel = 0; channel < columns.length; channel++) {
      columns[channel] = column(bytes, size, buffers[channel]);
    }
    return new Page(size, columns);
  }

  private static Vector column(ByteBuffer bytes, int size, VectorBuffer buffer) {
    return switch (FORMS[bytes.get()]) {
      case DICTIONARY -> {
        int entries = bytes.getInt();
        int[] codes = ints(bytes, size, entries, buffer.codes(size));
        FlatVector values = (FlatVector) column(bytes, entries, buffer);
        yield new DictionaryVector(codes, new Dictionary(values, entries));
      }
      case LONGS -> {
        boolean[] nulls = nulls(bytes, size, buffer);
        long[] values = buffer.longs(size);
        yield longs(bytes, size, values).vector(values, nulls);
      }
      case WIDES -> {
        WideVector wides =
            new WideVector(buffer.highs(size), buffer.longs(size), nulls(bytes, size, buffer));
        longs(bytes, size, wides.highs());
        longs(bytes, size, wides.lows());
        yield wides;
      }
      case DOUBLES -> {
        DoubleVector doubles = new DoubleVector(buffer.doubles(size), nulls(bytes, size, buffer));
        bytes.asDoubleBuffer().get(doubles.values(), 0, size);
        skip(bytes, size * Double.BYTES);
        yield doubles;
      }
      case STRINGS -> strings(bytes, size, buffer);
    };
  }

  private static boolean @Nullable [] nulls(ByteBuffer bytes, int size, VectorBuffer buffer) {
    if (bytes.get() == 0) {
      return null;
    }
    boolean[] nulls = buffer.nulls(size);
    byte[] source = bytes.array();
    int start = bytes.position();
    for (int row = 0; row < size; row++) {
      nulls[row] = source[start + row] != 0;
    }
    skip(bytes, size);
    return nulls;
  }

  private static Bounds longs(ByteBuffer bytes, int size, long[] target) {
    Bounds bounds = new Bounds(bytes.getLong(), bytes.getLong());
    if (PageSerializer.isNarrow(bounds)) {
      PackedIntegers lanes = PageSerializer.lanes(bytes, bounds.minimum(), bounds.maximum());
      Widening.toLongs(lanes, 0, size, target);
      skip(bytes, size * lanes.width());
    } else {
      bytes.asLongBuffer().get(target, 0, size);
      skip(bytes, size * Long.BYTES);
    }
    return bounds;
  }

  private static BytesVector strings(ByteBuffer bytes, int size, VectorBuffer buffer) {
    boolean[] nulls = nulls(bytes, size, buffer);
    int[] lengths = ints(bytes, size, bytes.getInt(), buffer.lengths(size));
    int[] starts = buffer.starts(size);
    int end = bytes.position();
    for (int row = 0; row < size; row++) {
      starts[row] = end;
      end += lengths[row];
    }
    bytes.position(end);
    return new BytesVector(bytes.array(), starts, lengths, nulls);
  }

  private static int[] ints(ByteBuffer bytes, int size, int maximum, int[] target) {
    PackedIntegers lanes = PageSerializer.lanes(bytes, 0, maximum);
    Widening.toInts(lanes, 0, size, 0, target);
    skip(bytes, size * lanes.width());
    return target;
  }

  private static void skip(ByteBuffer bytes, int count) {
    bytes.position(bytes.position() + count);
  }
}
