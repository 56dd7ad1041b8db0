package dev.narrows.executor.vector;

import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.simd.ByteRanges;
import dev.narrows.executor.type.PhysicalType;
import dev.narrows.executor.type.Type;
import dev.narrows.executor.type.Value;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Copies values into a flat vector that grows, and keeps the exact bounds of its integers. */
public final class VectorBuilder {
  private final PhysicalType type;
  private final VectorBuffer storage;
  private final VectorBuffer flattened;
  private final List<VectorBuilder> children;
  private int size;
  private int byteCount;
  private boolean hasNulls;
  private boolean wide;
  private Bounds bounds = Bounds.EMPTY;

  /** For a flat type. */
  public VectorBuilder(PhysicalType type, MemoryBudget memory) {
    this(type, List.of(), memory);
  }

  public VectorBuilder(Type type, MemoryBudget memory) {
    this(
        type.physical(),
        type instanceof Type.Nested nested ? nested.children() : List.of(),
        memory);
  }

  private VectorBuilder(PhysicalType type, List<Type> childTypes, MemoryBudget memory) {
    this.type = type;
    children = childTypes.stream().map(child -> new VectorBuilder(child, memory)).toList();
    storage = new VectorBuffer(memory);
    flattened = new VectorBuffer(memory);
  }

  /** A vector that holds one value in every row. */
  public static FlatVector repeat(Type type, Value value, int size, MemoryBudget memory) {
    VectorBuilder builder = new VectorBuilder(type, memory);
    builder.append(value);
    return builder
        .build()
        .gather(Selection.unordered(new int[size], size), new VectorBuffer(memory));
  }

  /** A vector of one row, which is neither NULL nor nested. */
  public static FlatVector single(Value value) {
    return switch (value) {
      case Value.Null _, Value.OfList _, Value.OfStruct _ ->
          throw new IllegalArgumentException("The form of " + value + " depends on its type");
      case Value.OfLong(long number) -> new LongVector(new long[] {number}, null);
      case Value.OfWide(long high, long low) ->
          new WideVector(new long[] {high}, new long[] {low}, null);
      case Value.OfDouble(double number) -> new DoubleVector(new double[] {number}, null);
      case Value.OfBytes(byte[] bytes) ->
          new BytesVector(
              Arrays.copyOf(bytes, bytes.length + BytesVector.PADDING),
              new int[] {0},
              new int[] {bytes.length},
              null);
    };
  }

  public int size() {
    return size;
  }

  /** The length of all the strings so far. */
  public int byteCount() {
    return byteCount;
  }

  /** Makes room in one step, where the final size is known. */
  public void expect(int rows, long bytes) {
    switch (type) {
      case LONG -> storage.longs(rows);
      case DOUBLE -> storage.doubles(rows);
      case BYTES -> {
        storage.starts(rows);
        storage.lengths(rows);
        storage.bytes(bytes);
      }
      case LIST, STRUCT -> {}
    }
  }

  /** Not for hot loops. */
  public void append(Value value) {
    switch (value) {
      case Value.Null _ -> append(oneNull(), 1);
      case Value.OfList(List<Value> elements) -> {
        storage.starts(size + 1)[size] = children.getFirst().size;
        storage.lengths(size + 1)[size] = elements.size();
        elements.forEach(children.getFirst()::append);
        finishRows(null, 1);
      }
      case Value.OfStruct(List<Value> fields) -> {
        for (int field = 0; field < fields.size(); field++) {
          children.get(field).append(fields.get(field));
        }
        finishRows(null, 1);
      }
      default -> append(single(value), 1);
    }
  }

  public void append(Vector vector, int count) {
    FlatVector flat = vector.flatten(count, flattened);
    switch (flat) {
      case LongVector longs -> appendLongs(longs, count);
      case WideVector wides -> appendWides(wides, count);
      case DoubleVector doubles ->
          System.arraycopy(doubles.values(), 0, storage.doubles(size + count), size, count);
      case BytesVector bytes -> appendBytes(bytes, count);
      case ListVector lists -> appendLists(lists, count);
      case StructVector structs -> {
        for (int field = 0; field < children.size(); field++) {
          children.get(field).append(structs.fields()[field], count);
        }
      }
    }
    finishRows(flat.nulls(), count);
  }

  /** The values so far. They stay as they are until {@link #clear}. */
  public FlatVector build() {
    boolean[] nulls = hasNulls ? storage.nulls(size) : null;
    return switch (type) {
      case LONG ->
          wide
              ? new WideVector(storage.highs(size), storage.longs(size), nulls)
              : bounds.vector(storage.longs(size), nulls);
      case DOUBLE -> new DoubleVector(storage.doubles(size), nulls);
      case BYTES ->
          new BytesVector(
              storage.bytes(byteCount), storage.starts(size), storage.lengths(size), nulls);
      case LIST ->
          new ListVector(
              storage.starts(size), storage.lengths(size), children.getFirst().build(), nulls);
      case STRUCT ->
          new StructVector(
              children.stream().map(VectorBuilder::build).toArray(Vector[]::new), nulls);
    };
  }

  /** Starts again in the same arrays. */
  public void clear() {
    size = 0;
    byteCount = 0;
    hasNulls = false;
    wide = false;
    bounds = Bounds.EMPTY;
    children.forEach(VectorBuilder::clear);
  }

  private FlatVector oneNull() {
    boolean[] nulls = {true};
    return switch (type) {
      case LONG -> new LongVector(new long[1], nulls);
      case DOUBLE -> new DoubleVector(new double[1], nulls);
      case BYTES -> new BytesVector(new byte[0], new int[1], new int[1], nulls);
      case LIST -> new ListVector(new int[1], new int[1], children.getFirst().oneNull(), nulls);
      case STRUCT ->
          new StructVector(
              children.stream().map(VectorBuilder::oneNull).toArray(Vector[]::new), nulls);
    };
  }

  private void appendLists(ListVector source, int count) {
    DenseLists dense = DenseLists.of(source, count, flattened);
    ListVector lists = dense.lists();
    VectorBuilder elements = children.getFirst();
    int[] starts = storage.starts(size + count);
    int[] lengths = storage.lengths(size + count);
    for (int row = 0; row < count; row++) {
      starts[size + row] = elements.size + lists.starts()[row];
      lengths[size + row] = lists.length(row);
    }
    elements.append(lists.elements(), dense.elementCount());
  }

  private void appendLongs(LongVector longs, int count) {
    System.arraycopy(longs.values(), 0, storage.longs(size + count), size, count);
    if (wide) {
      extendSigns(size, size + count);
    } else if (!bounds.contains(Bounds.of(longs))) {
      bounds = bounds.union(Bounds.measure(longs, count));
    }
  }

  private void appendWides(WideVector wides, int count) {
    if (!wide) {
      wide = true;
      extendSigns(0, size);
    }
    System.arraycopy(wides.highs(), 0, storage.highs(size + count), size, count);
    System.arraycopy(wides.lows(), 0, storage.longs(size + count), size, count);
  }

  private void extendSigns(int from, int to) {
    long[] lows = storage.longs(to);
    long[] highs = storage.highs(to);
    for (int row = from; row < to; row++) {
      highs[row] = lows[row] >> 63;
    }
  }

  private void appendBytes(BytesVector source, int count) {
    int[] starts = storage.starts(size + count);
    int[] lengths = storage.lengths(size + count);
    int[] sourceLengths = source.lengths();
    boolean[] nulls = source.nulls();
    int[] sourceStarts = source.starts();
    long end = byteCount;
    long shift = count == 0 ? 0 : sourceStarts[0] - end;
    long gaps = 0;
    for (int row = 0; row < count; row++) {
      int length = nulls != null && nulls[row] ? 0 : sourceLengths[row];
      starts[size + row] = (int) end;
      lengths[size + row] = length;
      gaps |= sourceStarts[row] - end - shift;
      end += length;
    }
    byte[] data = storage.bytes(end);
    byte[] sourceData = source.data();
    if (gaps == 0 && end > byteCount) {
      System.arraycopy(sourceData, sourceStarts[0], data, byteCount, (int) end - byteCount);
    }
    for (int row = 0; gaps != 0 && row < count; row++) {
      int length = lengths[size + row];
      if (length > 0) {
        ByteRanges.copy(sourceData, sourceStarts[row], data, starts[size + row], length);
      }
    }
    byteCount = (int) end;
  }

  private void finishRows(boolean @Nullable [] nulls, int count) {
    if (nulls != null) {
      boolean[] target = storage.nulls(size + count);
      if (!hasNulls) {
        hasNulls = true;
        Arrays.fill(target, 0, size, false);
      }
      System.arraycopy(nulls, 0, target, size, count);
    } else if (hasNulls) {
      Arrays.fill(storage.nulls(size + count), size, size + count, false);
    }
    size += count;
  }
}
