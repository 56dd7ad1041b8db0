package dev.narrows.executor.operator.result;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;

import dev.narrows.executor.simd.ByteRanges;
import dev.narrows.executor.vector.BytesVector;
import dev.narrows.executor.vector.FlatVector;
import dev.narrows.executor.vector.VectorBuffer;
import java.lang.foreign.MemorySegment;
import java.util.List;
import org.apache.arrow.memory.ArrowBuf;

/** Strings and binaries: their bytes end to end, and the offset at which each begins and ends. */
final class BytesEncoder implements ColumnEncoder {
  private final Offsets offsets;
  private final GrowingBuffer data;

  BytesEncoder(BufferSource source) {
    this.offsets = new Offsets(source);
    this.data = new GrowingBuffer(source);
  }

  @Override
  public long measure(FlatVector vector, int from, int to) {
    return (long) (to - from) * Integer.BYTES + totalLength((BytesVector) vector, from, to);
  }

  @Override
  public void append(FlatVector vector, int from, int to, VectorBuffer scratch) {
    BytesVector strings = (BytesVector) vector;
    int count = to - from;
    int[] ends = scratch.starts(count);
    int base = data.size();
    MemorySegment target = data.extend(findEnds(strings, from, to, base, ends));
    MemorySegment.copy(ends, 0, offsets.newEnds(count), JAVA_INT_UNALIGNED, 0, count);

    int length = Math.toIntExact(target.byteSize());
    if (length > 0 && (count == 1 || lieEndToEnd(strings, from, to))) {
      MemorySegment.copy(strings.data(), strings.starts()[from], target, JAVA_BYTE, 0, length);
    } else {
      // A copy to native memory costs too much to be made for each short string.
      byte[] joined = scratch.bytes(length);
      join(strings, from, count, base, ends, joined);
      MemorySegment.copy(joined, 0, target, JAVA_BYTE, 0, length);
    }
  }

  @Override
  public void append(ColumnEncoder encoder) {
    BytesEncoder other = (BytesEncoder) encoder;
    offsets.append(other.offsets, data.size());
    data.append(other.data);
  }

  @Override
  public List<ArrowBuf> finish() {
    return List.of(offsets.buffer(), data.buffer());
  }

  @Override
  public void close() {
    offsets.close();
    data.close();
  }

  private static long totalLength(BytesVector strings, int from, int to) {
    int[] lengths = strings.lengths();
    boolean[] nulls = strings.nulls();
    long total = 0;
    for (int row = from; row < to; row++) {
      total += nulls != null && nulls[row] ? 0 : lengths[row];
    }
    return total;
  }

  /** Returns the total length. A message is small, unless it is one row. */
  private static int findEnds(BytesVector strings, int from, int to, int base, int[] ends) {
    int[] lengths = strings.lengths();
    boolean[] nulls = strings.nulls();
    int end = base;
    for (int row = from; row < to; row++) {
      end = Math.addExact(end, nulls != null && nulls[row] ? 0 : lengths[row]);
      ends[row - from] = end;
    }
    return end - base;
  }

  private static boolean lieEndToEnd(BytesVector strings, int from, int to) {
    int[] starts = strings.starts();
    int[] lengths = strings.lengths();
    for (int row = from + 1; row < to; row++) {
      if (starts[row] != starts[row - 1] + lengths[row - 1]) {
        return false;
      }
    }
    return strings.nulls() == null;
  }

  private static void join(
      BytesVector strings, int from, int count, int base, int[] ends, byte[] joined) {
    byte[] source = strings.data();
    int[] starts = strings.starts();
    int filled = 0;
    for (int row = 0; row < count; row++) {
      int end = ends[row] - base;
      // The start of a NULL may be anything.
      if (end > filled) {
        ByteRanges.copy(source, starts[from + row], joined, filled, end - filled);
      }
      filled = end;
    }
  }
}
