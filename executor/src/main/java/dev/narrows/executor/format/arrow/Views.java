package dev.narrows.executor.format.arrow;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;

import dev.narrows.executor.format.arrow.BatchBuffers.Buffer;
import dev.narrows.executor.vector.VectorBuffer;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Strings as views of 16 bytes: a length, and then the string itself or where it lies. */
final class Views {
  private static final int VIEW_BYTES = 16;
  private static final int MOST_INLINE_BYTES = 12;
  private static final int BUFFER_AT = 8;
  private static final int OFFSET_AT = 12;

  private Views() {}

  /** Copies the strings end to end into the target, and gives their total length. */
  static int copy(
      List<Buffer> buffers, int from, int count, boolean @Nullable [] nulls, VectorBuffer target) {
    MemorySegment views =
        buffers.getFirst().range((long) from * VIEW_BYTES, (long) count * VIEW_BYTES);
    int[] starts = target.starts(count);
    int[] lengths = target.lengths(count);
    Map<Integer, IntStream.Builder> rowsByBuffer = new TreeMap<>();
    long end = 0;
    for (int row = 0; row < count; row++) {
      int length = nulls != null && nulls[row] ? 0 : part(views, row, 0);
      starts[row] = (int) end;
      lengths[row] = Objects.checkIndex(length, Integer.MAX_VALUE);
      end += length;
      byte[] data = target.bytes(end);
      if (length <= MOST_INLINE_BYTES) {
        long inline = (long) row * VIEW_BYTES + Integer.BYTES;
        MemorySegment.copy(views, JAVA_BYTE, inline, data, starts[row], length);
      } else {
        rowsByBuffer
            .computeIfAbsent(part(views, row, BUFFER_AT), _ -> IntStream.builder())
            .add(row);
      }
    }
    List<Buffer> data = buffers.subList(1, buffers.size());
    byte[] strings = target.bytes(end);
    rowsByBuffer.forEach(
        (buffer, rows) ->
            copyFrom(data.get(buffer), views, rows.build().toArray(), strings, starts));
    return (int) end;
  }

  /** It asks for one range, since each may be a read of a file. */
  private static void copyFrom(
      Buffer data, MemorySegment views, int[] rows, byte[] target, int[] starts) {
    long first = Long.MAX_VALUE;
    long end = 0;
    for (int row : rows) {
      long offset = part(views, row, OFFSET_AT);
      first = Math.min(first, offset);
      end = Math.max(end, offset + part(views, row, 0));
    }
    MemorySegment source = data.range(first, end - first);
    for (int row : rows) {
      long offset = part(views, row, OFFSET_AT) - first;
      MemorySegment.copy(source, JAVA_BYTE, offset, target, starts[row], part(views, row, 0));
    }
  }

  private static int part(MemorySegment views, int row, int offset) {
    return views.get(JAVA_INT_UNALIGNED, (long) row * VIEW_BYTES + offset);
  }
}
