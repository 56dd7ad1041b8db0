package dev.narrows.executor.function.aggregate;

import dev.narrows.executor.function.BoundFunction;
import dev.narrows.executor.function.nested.NestedFunction;
import dev.narrows.executor.function.spark.hash.BloomLayout;
import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.type.Type;
import dev.narrows.executor.vector.BytesVector;
import dev.narrows.executor.vector.FlatVector;
import dev.narrows.executor.vector.Selection;
import dev.narrows.executor.vector.VectorBuffer;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The union of Spark's serialized Bloom filters. The filter of a single row is written as an
 * <em>item</em>: the header, the row's two hashes, and a byte by whose odd length it is known.
 */
public final class BloomFilters extends Accumulator {
  private static final int ITEM_BYTES = 2 * Integer.BYTES + 1;
  private static final VarHandle HASHES =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);

  private final VectorBuffer storage;

  /** That of the first value, which all others must have. */
  private @Nullable BloomLayout layout;

  private byte[] header = {};

  /** The groups after these have no room yet. */
  private int filled;

  BloomFilters(MemoryBudget memory) {
    super(memory);
    storage = new VectorBuffer(memory);
  }

  /** The function from a long or a string to its item. */
  public static BoundFunction item(Type type, byte[] header) {
    BloomLayout layout = layoutOf(header);
    return new NestedFunction(
        "bloom_item_" + HexFormat.of().formatHex(header),
        List.of(type),
        Type.BINARY,
        Set.of(),
        memory -> {
          VectorBuffer buffer = new VectorBuffer(memory);
          return (arguments, size) -> items(layout, header, arguments[0], size, buffer);
        });
  }

  /** The function from a state, which may be an item or NULL, to a whole filter. */
  public static BoundFunction whole(byte[] header) {
    BloomLayout layout = layoutOf(header);
    return new NestedFunction(
        "bloom_filter_" + HexFormat.of().formatHex(header),
        List.of(Type.BINARY),
        Type.BINARY,
        Set.of(NestedFunction.Trait.TAKES_NULLS, NestedFunction.Trait.CAN_FAIL),
        memory -> {
          VectorBuffer buffer = new VectorBuffer(memory);
          return (arguments, size) -> {
            BytesVector filters = FixedLengths.vector(layout.bytes(), size, null, buffer);
            for (int row = 0; row < size; row++) {
              int at = filters.starts()[row];
              clear(layout, header, filters.data(), at);
              if (!arguments[0].isNull(row)) {
                unite(layout, header, (BytesVector) arguments[0], row, filters.data(), at);
              }
            }
            return filters;
          };
        });
  }

  @Override
  void initialize(int from, int to) {
    filled = Math.min(filled, from);
  }

  @Override
  void accumulate(Groups groups, FlatVector input) {
    BytesVector parts = (BytesVector) input;
    if (layout == null && groups.size() > 0) {
      int start = parts.starts()[0];
      layout = BloomLayout.of(parts.data(), start, parts.lengths()[0]);
      header = Arrays.copyOfRange(parts.data(), start, start + layout.headerBytes());
    }
    if (layout == null) {
      return;
    }
    byte[] filters = storage.bytes((long) groups.count() * layout.bytes());
    for (; filled < groups.count(); filled++) {
      clear(layout, header, filters, filled * layout.bytes());
    }
    for (int row = 0; row < groups.size(); row++) {
      unite(layout, header, parts, row, filters, groups.ids()[row] * layout.bytes());
    }
  }

  @Override
  FlatVector states(Selection groups, VectorBuffer buffer) {
    int length = layout == null ? 0 : layout.bytes();
    BytesVector states = FixedLengths.vector(length, groups.size(), null, buffer);
    for (int row = 0; row < groups.size() && length > 0; row++) {
      System.arraycopy(
          storage.bytes(0), groups.positions()[row] * length, states.data(), row * length, length);
    }
    return states;
  }

  private static BloomLayout layoutOf(byte[] header) {
    BloomLayout layout = BloomLayout.of(header, 0, header.length);
    BloomLayout.require(header.length == layout.headerBytes(), "has a header that is too long");
    return layout;
  }

  private static BytesVector items(
      BloomLayout layout, byte[] header, FlatVector values, int size, VectorBuffer buffer) {
    long[] firsts = buffer.longs(size);
    long[] seconds = buffer.highs(size);
    layout.hash(values, size, firsts, seconds);
    BytesVector items =
        FixedLengths.vector(header.length + ITEM_BYTES, size, values.nulls(), buffer);
    for (int row = 0; row < size; row++) {
      int at = items.starts()[row];
      System.arraycopy(header, 0, items.data(), at, header.length);
      HASHES.set(items.data(), at + header.length, (int) firsts[row]);
      HASHES.set(items.data(), at + header.length + Integer.BYTES, (int) seconds[row]);
    }
    return items;
  }

  private static void clear(BloomLayout layout, byte[] header, byte[] target, int at) {
    System.arraycopy(header, 0, target, at, header.length);
    Arrays.fill(target, at + header.length, at + layout.bytes(), (byte) 0);
  }

  private static void unite(
      BloomLayout layout, byte[] header, BytesVector parts, int row, byte[] target, int at) {
    byte[] data = parts.data();
    int length = parts.lengths()[row];
    int body = parts.starts()[row] + header.length;
    BloomLayout.require(
        (length == layout.bytes() || length == header.length + ITEM_BYTES)
            && Arrays.equals(header, 0, header.length, data, body - header.length, body),
        "cannot be merged with one of another size or kind");
    if (length == layout.bytes()) {
      Bitmaps.or(data, body, length - header.length, target, at + header.length);
      return;
    }
    int first = (int) HASHES.get(data, body);
    int second = (int) HASHES.get(data, body + Integer.BYTES);
    for (int round = 1; round <= layout.hashCount(); round++) {
      long bit = layout.bit(first, second, round);
      // A word's lowest byte is its last.
      target[at + header.length + ((int) (bit >>> 3) ^ 7)] |= (byte) (1 << (bit & 7));
    }
  }
}
