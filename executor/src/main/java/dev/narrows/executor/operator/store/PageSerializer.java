package dev.narrows.executor.operator.store;

import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.simd.ByteRanges;
import dev.narrows.executor.simd.Narrowing;
import dev.narrows.executor.simd.PackedIntegers;
import dev.narrows.executor.vector.Bounds;
import dev.narrows.executor.vector.BytesVector;
import dev.narrows.executor.vector.Dictionary;
import dev.narrows.executor.vector.DictionaryVector;
import dev.narrows.executor.vector.DoubleVector;
import dev.narrows.executor.vector.FlatVector;
import dev.narrows.executor.vector.ListVector;
import dev.narrows.executor.vector.LongVector;
import dev.narrows.executor.vector.Selection;
import dev.narrows.executor.vector.StructVector;
import dev.narrows.executor.vector.Vector;
import dev.narrows.executor.vector.VectorBuffer;
import dev.narrows.executor.vector.WideVector;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * Turns rows into bytes, column by column, with integers in the fewest bytes that their range
 * allows. {@link PageDeserializer} reads them. Only this build does, so the format has no version.
 */
@SuppressWarnings({
  "ByteBufferBackingArray",
  "EnumOrdinal"
}) // It wraps its own arrays; no block outlives the enum.
public final class PageSerializer {
  /** What a column starts with. */
  enum Form {
    LONGS,
    WIDES,
    DOUBLES,
    STRINGS,
    DICTIONARY
  }

  private static final int COLUMN_HEADER_BYTES = 64;

  private final VectorBuffer output;
  private final VectorBuffer gathered;
  private final VectorBuffer flattened;
  private final VectorBuffer scratch;
  private ByteBuffer bytes = ByteBuffer.allocate(0);
  private long loadedBytes;

  public PageSerializer(MemoryBudget memory) {
    output = new VectorBuffer(memory);
    gathered = new VectorBuffer(memory);
    flattened = new VectorBuffer(memory);
    scratch = new VectorBuffer(memory);
  }

  /** Gives the number of {@link #bytes}. */
  public int write(Page page) {
    begin(page.size());
    for (Vector column : page.columns()) {
      put(column, page.size());
    }
    return bytes.position();
  }

  /** The same, for some rows of a page. */
  public int write(Page page, Selection rows) {
    begin(rows.size());
    for (Vector column : page.columns()) {
      put(column.gather(rows, gathered), rows.size());
    }
    return bytes.position();
  }

  /** Begins with the rows last written. */
  public byte[] bytes() {
    return bytes.array();
  }

  /** What the rows last written take in the pages of a store. */
  public long loadedBytes() {
    return loadedBytes;
  }

  private void begin(int size) {
    loadedBytes = 0;
    bytes.clear();
    makeRoom(0);
    bytes.putInt(size);
  }

  private void put(Vector column, int size) {
    makeRoom(size * (2L * Long.BYTES + 1));
    if (column instanceof DictionaryVector(int[] codes, Dictionary dictionary)
        && dictionary.values() instanceof BytesVector entries
        && dictionary.size() <= size / 2) {
      bytes.put((byte) Form.DICTIONARY.ordinal()).putInt(dictionary.size());
      putInts(codes, size, 0, dictionary.size());
      put(entries, dictionary.size());
      loadedBytes += (long) size * Integer.BYTES;
      return;
    }
    FlatVector flat = column.flatten(size, flattened);
    loadedBytes += (long) size * (Long.BYTES + (flat.mayHaveNulls() ? 1 : 0));
    switch (flat) {
      case LongVector longs -> {
        putHeader(Form.LONGS, flat, size);
        putLongs(longs, size);
      }
      case WideVector wides -> {
        putHeader(Form.WIDES, flat, size);
        putLongs(new LongVector(wides.highs(), wides.nulls()), size);
        putLongs(new LongVector(wides.lows(), wides.nulls()), size);
        loadedBytes += (long) size * Long.BYTES;
      }
      case DoubleVector doubles -> {
        putHeader(Form.DOUBLES, flat, size);
        bytes.asDoubleBuffer().put(doubles.values(), 0, size);
        skip(size * Double.BYTES);
      }
      case BytesVector strings -> {
        putHeader(Form.STRINGS, flat, size);
        putStrings(strings, size);
      }
      case ListVector _, StructVector _ ->
          throw new AssertionError("Nested values are stored packed");
    }
  }

  private void putHeader(Form form, FlatVector column, int size) {
    boolean[] nulls = column.nulls();
    bytes.put((byte) form.ordinal()).put((byte) (nulls == null ? 0 : 1));
    if (nulls != null) {
      byte[] target = bytes.array();
      int start = bytes.position();
      for (int row = 0; row < size; row++) {
        target[start + row] = (byte) (nulls[row] ? 1 : 0);
      }
      skip(size);
    }
  }

  private void putLongs(LongVector longs, int size) {
    Bounds measured = Bounds.measure(longs, size);
    Bounds bounds = measured.isEmpty() ? new Bounds(0, 0) : measured;
    bytes.putLong(bounds.minimum()).putLong(bounds.maximum());
    if (isNarrow(bounds)) {
      int[] offsets = scratch.codes(size);
      int greatest = (int) (bounds.maximum() - bounds.minimum());
      Narrowing.offsets(longs.values(), size, bounds.minimum(), greatest, offsets);
      putInts(offsets, size, bounds.minimum(), bounds.maximum());
    } else {
      bytes.asLongBuffer().put(longs.values(), 0, size);
      skip(size * Long.BYTES);
    }
  }

  private void putStrings(BytesVector strings, int size) {
    int[] lengths = scratch.lengths(size);
    int[] sourceLengths = strings.lengths();
    boolean[] nulls = strings.nulls();
    long total = 0;
    int longest = 0;
    for (int row = 0; row < size; row++) {
      int length = nulls != null && nulls[row] ? 0 : sourceLengths[row];
      lengths[row] = length;
      longest = Math.max(longest, length);
      total += length;
    }
    bytes.putInt(longest);
    putInts(lengths, size, 0, longest);
    makeRoom(total);
    copyStrings(strings.data(), strings.starts(), lengths, size, bytes.array(), bytes.position());
    skip((int) total);
    loadedBytes += total;
  }

  private static void copyStrings(
      byte[] source, int[] starts, int[] lengths, int size, byte[] target, int first) {
    int end = first;
    for (int row = 0; row < size; row++) {
      if (lengths[row] > 0) {
        ByteRanges.copy(source, starts[row], target, end, lengths[row]);
        end += lengths[row];
      }
    }
  }

  /** The values are distances from the minimum. */
  private void putInts(int[] values, int size, long minimum, long maximum) {
    PackedIntegers lanes = lanes(bytes, minimum, maximum);
    Narrowing.store(values, size, minimum, lanes, 0);
    skip(size * lanes.width());
  }

  static boolean isNarrow(Bounds bounds) {
    return bounds.bits() < Integer.SIZE;
  }

  /** Where integers within these bounds lie, from the buffer's position on. */
  static PackedIntegers lanes(ByteBuffer bytes, long minimum, long maximum) {
    int width = PackedIntegers.widthFor(minimum, maximum);
    return new PackedIntegers(
        bytes.array(), bytes.position(), width, PackedIntegers.baseFor(minimum, width));
  }

  private void skip(int count) {
    bytes.position(bytes.position() + count);
  }

  private void makeRoom(long count) {
    byte[] array =
        output.bytes(bytes.position() + count + COLUMN_HEADER_BYTES + PackedIntegers.PADDING);
    if (array.length != bytes.capacity()) {
      bytes = ByteBuffer.wrap(array).order(ByteOrder.nativeOrder()).position(bytes.position());
    }
  }
}
