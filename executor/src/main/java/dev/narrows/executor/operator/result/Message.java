package dev.narrows.executor.operator.result;

import dev.narrows.executor.type.Field;
import dev.narrows.executor.vector.FlatVector;
import dev.narrows.executor.vector.VectorBuffer;
import java.util.List;
import org.apache.arrow.vector.VectorSchemaRoot;

/** Some of a result's rows, on their way to becoming one Arrow batch. */
final class Message implements Queued {
  /**
   * The size at which a message is sent: large enough to hide the cost of sending one. No message
   * is larger than twice this, unless a single row is.
   */
  static final long FULL_BYTES = 512 << 10;

  private final BufferSource source;
  private final ArrowColumn[] values;
  private final int mostRows;
  private int rows;
  private long bytes;

  Message(List<Field> fields, int mostRows, BufferSource source) {
    this.mostRows = mostRows;
    this.source = source;
    this.values =
        fields.stream()
            .map(field -> new ArrowColumn(field.type(), source))
            .toArray(ArrowColumn[]::new);
  }

  @Override
  public long bytes() {
    return bytes;
  }

  int rows() {
    return rows;
  }

  boolean isFull() {
    return !hasRoomFor(1, 1);
  }

  boolean hasRoomFor(long moreRows, long moreBytes) {
    return rows + moreRows <= mostRows && bytes + moreBytes <= FULL_BYTES;
  }

  /** Appends as many of the rows as fit, and at least one. Returns the first that it left. */
  int append(FlatVector[] columns, int from, int to, VectorBuffer scratch) {
    int end = from + Math.min(to - from, mostRows - rows);
    long added = measure(columns, from, end);
    while (added > FULL_BYTES && end - from > 1) {
      end = (from + end) >>> 1;
      added = measure(columns, from, end);
    }
    for (int channel = 0; channel < columns.length; channel++) {
      values[channel].append(columns[channel], from, end, scratch);
    }
    rows += end - from;
    bytes += added;
    return end;
  }

  void append(Message other) {
    for (int channel = 0; channel < values.length; channel++) {
      values[channel].append(other.values[channel]);
    }
    rows += other.rows;
    bytes += other.bytes;
  }

  /** The vectors retain the buffers, so this message is closed as usual afterwards. */
  void loadInto(VectorSchemaRoot batch) {
    for (int channel = 0; channel < values.length; channel++) {
      values[channel].loadInto(batch.getVector(channel));
    }
    batch.setRowCount(rows);
  }

  @Override
  public void close() {
    for (ArrowColumn column : values) {
      column.close();
    }
    source.memory().close();
  }

  private long measure(FlatVector[] columns, int from, int to) {
    // A byte for each row stands for the bitmaps, and bounds a message that has no columns.
    long total = (long) to - from;
    for (int channel = 0; channel < columns.length; channel++) {
      total += values[channel].measure(columns[channel], from, to);
    }
    return total;
  }
}
