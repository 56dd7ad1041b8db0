package dev.narrows.executor.input;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;

import com.google.common.base.Utf8;
import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.simd.Ascii;
import dev.narrows.executor.type.PhysicalType;
import dev.narrows.executor.type.Type;
import dev.narrows.executor.vector.BytesVector;
import dev.narrows.executor.vector.FlatVector;
import dev.narrows.executor.vector.ListVector;
import dev.narrows.executor.vector.StructVector;
import dev.narrows.executor.vector.Vector;
import dev.narrows.executor.vector.VectorBuffer;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads stretches of an Arrow column, or of a part of a nested one, as vectors. */
final class ColumnDecoder {
  private final Type type;
  private final VectorBuffer buffer;
  private final ColumnDecoder[] children;
  private @Nullable MemorySegment validity;
  private MemorySegment offsets = MemorySegment.NULL;
  private MemorySegment values = MemorySegment.NULL;

  ColumnDecoder(Type type, VectorBuffer buffer) {
    this.type = type;
    this.buffer = buffer;
    List<Type> types = type instanceof Type.Nested nested ? nested.children() : List.of();
    children = new ColumnDecoder[types.size()];
    Arrays.setAll(children, index -> new ColumnDecoder(types.get(index), buffer.child(index)));
  }

  /** Turns to another batch. */
  void open(ArrowBuffers source) {
    validity = source.nextColumn();
    if (type.physical() == PhysicalType.LIST || isOfAnyLength()) {
      offsets = source.next();
    }
    if (!(type instanceof Type.Nested)) {
      values = source.next();
    }
    for (ColumnDecoder child : children) {
      child.open(source);
    }
  }

  /**
   * The vector is valid until the next call.
   *
   * @param outerNulls the rows in which the struct that has this field is NULL
   */
  FlatVector read(int from, int count, boolean @Nullable [] outerNulls) {
    boolean[] nulls = nulls(from, count, outerNulls);
    return switch (type.physical()) {
      case LONG, DOUBLE -> new NumberDecoder(values, from, count, nulls, buffer).read(type);
      case BYTES -> bytes(from, count, nulls);
      case LIST -> lists(from, count, nulls);
      case STRUCT ->
          new StructVector(
              Arrays.stream(children)
                  .map(field -> field.read(from, count, nulls))
                  .toArray(Vector[]::new),
              nulls);
    };
  }

  static int bit(MemorySegment bits, int index) {
    return (bits.get(JAVA_BYTE, index >>> 3) >> (index & 7)) & 1;
  }

  private boolean isOfAnyLength() {
    return type.equals(Type.STRING) || type.equals(Type.BINARY);
  }

  private boolean @Nullable [] nulls(int from, int count, boolean @Nullable [] outerNulls) {
    MemorySegment bits = validity;
    if (bits == null) {
      return outerNulls;
    }
    boolean[] nulls = buffer.nulls(count);
    for (int row = 0; row < count; row++) {
      nulls[row] = bit(bits, from + row) == 0 || (outerNulls != null && outerNulls[row]);
    }
    return nulls;
  }

  private BytesVector bytes(int from, int count, boolean @Nullable [] nulls) {
    MemorySegment source = isOfAnyLength() ? ranges(from, count) : fixedRanges(from, count);
    int length = (int) source.byteSize();
    byte[] data = buffer.bytes(length);
    MemorySegment.copy(source, JAVA_BYTE, 0, data, 0, length);
    BytesVector vector = new BytesVector(data, buffer.starts(count), buffer.lengths(count), nulls);
    if (type.equals(Type.STRING) && Ascii.skip(data, 0, length) < length) {
      requireUtf8(vector, count);
    }
    return vector;
  }

  private MemorySegment ranges(int from, int count) {
    int length = readOffsets(from, count);
    return values.asSlice(firstOffset(from, count), length);
  }

  private MemorySegment fixedRanges(int from, int count) {
    int width = type instanceof Type.FixedBinary(int length) ? length : Type.UUID_BYTES;
    int[] starts = buffer.starts(count);
    for (int row = 0; row < count; row++) {
      starts[row] = row * width;
    }
    Arrays.fill(buffer.lengths(count), 0, count, width);
    return values.asSlice((long) from * width, (long) count * width);
  }

  private ListVector lists(int from, int count, boolean @Nullable [] nulls) {
    int length = readOffsets(from, count);
    FlatVector elements = children[0].read(firstOffset(from, count), length, null);
    if (type instanceof Type.MapOf) {
      Vector keys = ((StructVector) elements).fields()[0];
      if (keys.mayHaveNulls() && IntStream.range(0, length).anyMatch(keys::isNull)) {
        throw new QueryException(ErrorCode.INVALID_VALUE, "A map has a key that is NULL");
      }
    }
    return new ListVector(buffer.starts(count), buffer.lengths(count), elements, nulls);
  }

  /** A column without rows may have no offsets at all. */
  private int firstOffset(int from, int count) {
    return count == 0 ? 0 : offsets.getAtIndex(JAVA_INT_UNALIGNED, from);
  }

  /** Fills the buffer's starts and lengths, from zero on, and returns their total length. */
  private int readOffsets(int from, int count) {
    int[] starts = buffer.starts(count);
    int[] lengths = buffer.lengths(count);
    int first = firstOffset(from, count);
    int end = first;
    int signs = first;
    for (int row = 0; row < count; row++) {
      int start = end;
      end = offsets.getAtIndex(JAVA_INT_UNALIGNED, from + row + 1L);
      starts[row] = start - first;
      lengths[row] = end - start;
      signs |= end | (end - start);
    }
    if (signs < 0) {
      throw ArrowBuffers.mismatch();
    }
    return end - first;
  }

  private static void requireUtf8(BytesVector strings, int count) {
    for (int row = 0; row < count; row++) {
      if (!strings.isNull(row)
          && !Utf8.isWellFormed(strings.data(), strings.starts()[row], strings.lengths()[row])) {
        throw new QueryException(ErrorCode.INVALID_VALUE, "A string is not valid UTF-8");
      }
    }
  }
}
