package dev.narrows.executor.vector;

import dev.narrows.executor.type.Value;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Strings or binaries, as ranges of one shared array. The ranges may overlap, leave gaps and come
 * in any order.
 *
 * @param onlyAscii true only if it is known that no value has a byte beyond ASCII
 */
public record BytesVector(
    byte[] data, int[] starts, int[] lengths, boolean @Nullable [] nulls, boolean onlyAscii)
    implements FlatVector {
  /** Every range is followed by this many bytes of the array, so kernels may read whole words. */
  public static final int PADDING = 64;

  public BytesVector(byte[] data, int[] starts, int[] lengths, boolean @Nullable [] nulls) {
    this(data, starts, lengths, nulls, false);
  }

  @Override
  public Value get(int row) {
    return isNull(row)
        ? Value.NULL
        : new Value.OfBytes(Arrays.copyOfRange(data, starts[row], starts[row] + lengths[row]));
  }

  @Override
  public BytesVector withNulls(boolean @Nullable [] newNulls) {
    return new BytesVector(data, starts, lengths, newNulls, onlyAscii);
  }

  @Override
  public BytesVector gather(Selection rows, VectorBuffer buffer) {
    return new BytesVector(
        data,
        rows.gather(starts, buffer.starts(rows.size())),
        rows.gather(lengths, buffer.lengths(rows.size())),
        rows.gatherNulls(nulls, buffer),
        onlyAscii);
  }
}
