package dev.narrows.executor.format;

import dev.narrows.executor.vector.BytesVector;
import dev.narrows.executor.vector.Selection;
import dev.narrows.executor.vector.VectorBuffer;
import java.util.Arrays;

/**
 * Strings or binaries that follow each other in row order. Each may come after a prefix, as in a
 * file's page, so that no string has to be moved. A NULL takes no room at all.
 *
 * @param offsets where each row's prefix starts, and then where the last row ends
 * @param onlyAscii true only if no value has a byte beyond ASCII
 */
public record StringColumn(
    byte[] data, int[] offsets, int prefixBytes, boolean onlyAscii, Presence presence)
    implements DecodedColumn {
  private static final int PADDING = Integer.BYTES + BytesVector.PADDING;

  public int start(int row) {
    return offsets[row] + prefixBytes;
  }

  public int length(int row) {
    return Math.max(0, offsets[row + 1] - start(row));
  }

  @Override
  public BytesVector gather(Selection rows, VectorBuffer buffer) {
    int count = rows.size();
    int[] positions = rows.positions();
    int[] starts = buffer.starts(count);
    int[] lengths = buffer.lengths(count);
    if (rows.isRange()) {
      measureRange(positions[0], count, starts, lengths);
    } else {
      for (int row = 0; row < count; row++) {
        starts[row] = start(positions[row]);
        lengths[row] = length(positions[row]);
      }
    }
    return new BytesVector(data, starts, lengths, presence.gatherNulls(rows, buffer), onlyAscii);
  }

  /** With the offsets copied first, both arrays are read at one index, and C2 vectorizes that. */
  private void measureRange(int first, int count, int[] starts, int[] lengths) {
    System.arraycopy(offsets, first, starts, 0, count);
    System.arraycopy(offsets, first + 1, lengths, 0, count);
    for (int row = 0; row < count; row++) {
      int start = starts[row] + prefixBytes;
      starts[row] = start;
      lengths[row] = Math.max(0, lengths[row] - start);
    }
  }

  @Override
  public StringColumn compact() {
    int first = offsets[0];
    int[] rebased = new int[presence.rowCount() + 1];
    for (int row = 0; row < rebased.length; row++) {
      rebased[row] = offsets[row] - first;
    }
    byte[] copy = Arrays.copyOfRange(data, first, offsets[presence.rowCount()] + PADDING);
    return new StringColumn(copy, rebased, prefixBytes, onlyAscii, presence.compact());
  }

  @Override
  public long compactBytes() {
    int rows = presence.rowCount();
    return (rows + 1L) * Integer.BYTES
        + offsets[rows]
        - offsets[0]
        + PADDING
        + presence.compactBytes();
  }
}
