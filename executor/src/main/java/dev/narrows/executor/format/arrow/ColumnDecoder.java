package dev.narrows.executor.format.arrow;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.format.Utf8Strings;
import dev.narrows.executor.format.arrow.BatchBuffers.Buffer;
import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.type.Type;
import dev.narrows.executor.vector.BytesVector;
import dev.narrows.executor.vector.Dictionary;
import dev.narrows.executor.vector.FlatVector;
import dev.narrows.executor.vector.ListVector;
import dev.narrows.executor.vector.LongVector;
import dev.narrows.executor.vector.Selection;
import dev.narrows.executor.vector.StructVector;
import dev.narrows.executor.vector.Vector;
import dev.narrows.executor.vector.VectorBuffer;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/** Reads stretches of an Arrow column, or of a part of a nested one, as vectors. */
public final class ColumnDecoder {
  private final ArrowType stored;
  private final @Nullable DictionaryEncoding encoding;
  private final Type type;
  private final VectorBuffer buffer;
  private final VectorBuffer scratch;
  private final List<ColumnDecoder> children = new ArrayList<>();

  /** Those after the bits of validity. */
  private final List<Buffer> buffers = new ArrayList<>();

  private @Nullable Buffer validity;
  private @Nullable Dictionary dictionary;

  /** The type is one that the column's values have. */
  public ColumnDecoder(Field column, Type type, MemoryBudget memory) {
    encoding = column.getDictionary();
    stored = encoding == null ? StoredTypes.storageOf(column) : encoding.getIndexType();
    this.type = type;
    buffer = new VectorBuffer(memory);
    scratch = new VectorBuffer(memory);
    if (type instanceof Type.Nested nested) {
      for (Type child : nested.children()) {
        children.add(new ColumnDecoder(column.getChildren().get(children.size()), child, memory));
      }
    }
  }

  /** Turns to another batch. */
  public void open(BatchBuffers source) {
    boolean hasNulls = source.nextColumn();
    if (stored instanceof ArrowType.Null) {
      return;
    }
    Buffer bits = source.nextBuffer(scratch);
    validity = hasNulls ? bits : null;
    buffers.clear();
    int count = StoredTypes.bufferCount(stored, source::nextDataBufferCount) - 1;
    for (int index = 0; index < count; index++) {
      // Views are read from one buffer of data at a time.
      buffers.add(source.nextBuffer(scratch.child(Math.min(index, 1))));
    }
    dictionary = encoding == null ? null : source.dictionary(encoding.getId());
    children.forEach(child -> child.open(source));
  }

  /**
   * The vector is valid until the next call.
   *
   * @param outerNulls the rows in which the struct that has this field is NULL
   */
  public FlatVector read(int from, int count, boolean @Nullable [] outerNulls) {
    boolean[] nulls = nulls(from, count, outerNulls);
    if (stored instanceof ArrowType.Null) {
      return new LongVector(buffer.longs(count), nulls);
    }
    if (dictionary != null) {
      return entries(dictionary, from, count, nulls);
    }
    return switch (type.physical()) {
      case LONG, DOUBLE -> numbers(from, count, nulls).read(type, stored);
      case BYTES -> bytes(from, count, nulls);
      case LIST -> lists(from, count, nulls);
      case STRUCT ->
          new StructVector(
              children.stream().map(field -> field.read(from, count, nulls)).toArray(Vector[]::new),
              nulls);
    };
  }

  static int bit(MemorySegment bits, int index) {
    return (bits.get(JAVA_BYTE, index >>> 3) >> (index & 7)) & 1;
  }

  private boolean @Nullable [] nulls(int from, int count, boolean @Nullable [] outerNulls) {
    if (stored instanceof ArrowType.Null) {
      Arrays.fill(buffer.nulls(count), 0, count, true);
      return buffer.nulls(count);
    }
    if (validity == null) {
      return outerNulls;
    }
    MemorySegment bits = bitsOf(validity, from, count);
    boolean[] nulls = buffer.nulls(count);
    for (int row = 0; row < count; row++) {
      nulls[row] = bit(bits, (from & 7) + row) == 0 || (outerNulls != null && outerNulls[row]);
    }
    return nulls;
  }

  private static MemorySegment bitsOf(Buffer source, int from, int count) {
    return source.range(from >>> 3, Math.ceilDiv((from & 7) + (long) count, Byte.SIZE));
  }

  private NumberDecoder numbers(int from, int count, boolean @Nullable [] nulls) {
    long width = StoredTypes.bitWidth(stored) / Byte.SIZE;
    Buffer values = buffers.getFirst();
    return width == 0
        ? new NumberDecoder(bitsOf(values, from, count), from & 7, count, nulls, buffer)
        : new NumberDecoder(values.range(from * width, count * width), 0, count, nulls, buffer);
  }

  private FlatVector entries(Dictionary entries, int from, int count, boolean @Nullable [] nulls) {
    long[] indexes = numbers(from, count, nulls).integers((ArrowType.Int) stored);
    int[] codes = buffer.codes(count);
    int nullCode = entries.size() - 1;
    for (int row = 0; row < count; row++) {
      boolean isNull = nulls != null && nulls[row];
      codes[row] = isNull ? nullCode : (int) Objects.checkIndex(indexes[row], nullCode);
    }
    return entries.values().gather(Selection.unordered(codes, count), buffer.child(0));
  }

  private BytesVector bytes(int from, int count, boolean @Nullable [] nulls) {
    int length;
    if (StoredTypes.isView(stored)) {
      length = Views.copy(buffers, from, count, nulls, buffer);
    } else {
      Span span = readSpans(from, count);
      length = span.length();
      MemorySegment source = buffers.getLast().range(span.first(), length);
      MemorySegment.copy(source, JAVA_BYTE, 0, buffer.bytes(length), 0, length);
    }
    BytesVector vector =
        new BytesVector(buffer.bytes(length), buffer.starts(count), buffer.lengths(count), nulls);
    if (type.equals(Type.STRING)) {
      Utf8Strings.require(vector, count, length);
    }
    return vector;
  }

  private ListVector lists(int from, int count, boolean @Nullable [] nulls) {
    Span span = readSpans(from, count);
    FlatVector elements =
        children.getFirst().read(Math.toIntExact(span.first()), span.length(), null);
    if (type instanceof Type.MapOf) {
      Vector keys = ((StructVector) elements).fields()[0];
      if (keys.mayHaveNulls() && IntStream.range(0, span.length()).anyMatch(keys::isNull)) {
        throw new QueryException(ErrorCode.INVALID_VALUE, "A map has a key that is NULL");
      }
    }
    return new ListVector(buffer.starts(count), buffer.lengths(count), elements, nulls);
  }

  /** The bytes or elements of some rows. */
  private record Span(long first, int length) {}

  /** Fills the buffer's starts and lengths, from zero on. */
  private Span readSpans(int from, int count) {
    // A column without rows may have no offsets at all.
    if (count == 0) {
      return new Span(0, 0);
    }
    long[] offsets = offsets(from, count + 1);
    int[] starts = buffer.starts(count);
    int[] lengths = buffer.lengths(count);
    long signs = offsets[0];
    for (int row = 0; row < count; row++) {
      long length = offsets[row + 1] - offsets[row];
      starts[row] = (int) (offsets[row] - offsets[0]);
      lengths[row] = (int) length;
      signs |= length | offsets[row + 1];
    }
    if (signs < 0) {
      throw new IndexOutOfBoundsException("Offsets descend");
    }
    return new Span(offsets[0], Math.toIntExact(offsets[count] - offsets[0]));
  }

  private long[] offsets(int from, int count) {
    long fixedSize =
        switch (stored) {
          case ArrowType.FixedSizeBinary bytes -> bytes.getByteWidth();
          case ArrowType.FixedSizeList list -> list.getListSize();
          default -> -1;
        };
    if (fixedSize < 0) {
      return numbers(from, count, null)
          .integers(new ArrowType.Int(StoredTypes.bitWidth(stored), true));
    }
    long[] offsets = buffer.longs(count);
    for (int row = 0; row < count; row++) {
      offsets[row] = ((long) from + row) * fixedSize;
    }
    return offsets;
  }
}
