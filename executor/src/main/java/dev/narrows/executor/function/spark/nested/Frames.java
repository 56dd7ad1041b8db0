package dev.narrows.executor.function.spark.nested;

import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.vector.BytesVector;
import dev.narrows.executor.vector.FlatVector;
import dev.narrows.executor.vector.ListVector;
import dev.narrows.executor.vector.VectorBuffer;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * A list of binaries as one, the way Spark writes a hash table's entries: each after its length,
 * with the highest byte first, and then the length -1.
 */
final class Frames {
  private static final int END = -1;
  private static final VarHandle LENGTHS =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);

  private final VectorBuffer flattened;
  private final VectorBuffer buffer;

  Frames(MemoryBudget memory) {
    flattened = new VectorBuffer(memory);
    buffer = new VectorBuffer(memory);
  }

  /** A NULL is written as an empty binary. */
  FlatVector join(FlatVector[] arguments, int size) {
    FlatLists lists = FlatLists.of(arguments[0], size, flattened);
    BytesVector frames = (BytesVector) lists.elements();
    int[] starts = buffer.starts(size);
    int[] lengths = buffer.lengths(size);
    int end = 0;
    for (int row = 0; row < size; row++) {
      starts[row] = end;
      for (int frame = lists.start(row); frame < lists.end(row); frame++) {
        int length = frames.isNull(frame) ? 0 : frames.lengths()[frame];
        byte[] data = buffer.bytes((long) end + Integer.BYTES + length);
        LENGTHS.set(data, end, length);
        end += Integer.BYTES;
        if (length > 0) {
          System.arraycopy(frames.data(), frames.starts()[frame], data, end, length);
        }
        end += length;
      }
      LENGTHS.set(buffer.bytes((long) end + Integer.BYTES), end, END);
      end += Integer.BYTES;
      lengths[row] = end - starts[row];
    }
    return new BytesVector(buffer.bytes(end), starts, lengths, arguments[0].nulls());
  }

  FlatVector split(FlatVector[] arguments, int size) {
    BytesVector joined = (BytesVector) arguments[0];
    VectorBuffer frames = buffer.child(0);
    int[] counts = buffer.lengths(size);
    int total = 0;
    for (int row = 0; row < size; row++) {
      int first = total;
      int at = joined.starts()[row];
      int length = joined.isNull(row) ? END : lengthAt(joined, row, at);
      while (length != END) {
        frames.starts(total + 1)[total] = at + Integer.BYTES;
        frames.lengths(total + 1)[total] = length;
        total++;
        at += Integer.BYTES + length;
        length = lengthAt(joined, row, at);
      }
      counts[row] = total - first;
    }
    BytesVector elements =
        new BytesVector(joined.data(), frames.starts(total), frames.lengths(total), null);
    return ListVector.endToEnd(counts, size, elements, joined.nulls(), buffer);
  }

  private static int lengthAt(BytesVector joined, int row, int at) {
    int left = joined.starts()[row] + joined.lengths()[row] - at - Integer.BYTES;
    int length = (int) LENGTHS.get(joined.data(), at);
    if (left < 0 || length < END || length > left) {
      throw new QueryException(ErrorCode.INVALID_VALUE, "A binary of frames is cut short");
    }
    return length;
  }
}
