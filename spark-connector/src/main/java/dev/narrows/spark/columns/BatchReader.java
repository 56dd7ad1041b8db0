package dev.narrows.spark.columns;

import dev.narrows.spark.translator.expression.Types;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.apache.arrow.flatbuf.Buffer;
import org.apache.arrow.flatbuf.FieldNode;
import org.apache.arrow.flatbuf.RecordBatch;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.unsafe.Platform;

/**
 * Walks the columns and buffers of a record batch. It checks the size of each buffer once, because
 * the vectors read them unchecked.
 */
final class BatchReader {
  private final byte[] message;
  private final RecordBatch header;
  private final int bodyStart;
  private int nextNode;
  private int nextBuffer;

  BatchReader(byte[] message) {
    this.message = message;
    header = IpcMessages.recordBatch(message);
    bodyStart = IpcMessages.bodyStart(message);
  }

  int rowCount() {
    return Math.toIntExact(header.length());
  }

  ColumnVector[] columns(List<DataType> types) {
    return columns(types, rowCount());
  }

  List<EncodedColumn> locate(List<DataType> types) {
    List<EncodedColumn> located = new ArrayList<>();
    for (DataType type : types) {
      int firstNode = nextNode;
      int firstBuffer = nextBuffer;
      column(type, rowCount());
      located.add(new EncodedColumn(message, firstNode, nextNode, firstBuffer, nextBuffer));
    }
    requireEnd();
    return located;
  }

  void requireEnd() {
    require(nextNode == header.nodesLength() && nextBuffer == header.buffersLength());
  }

  private ColumnVector[] columns(List<DataType> types, int rows) {
    ColumnVector[] columns = new ColumnVector[types.size()];
    Arrays.setAll(columns, index -> column(types.get(index), rows));
    return columns;
  }

  private ColumnVector column(DataType type, int rows) {
    ArrowColumn.Presence presence = presence(rows);
    Layout layout = Layout.of(type);
    return switch (layout) {
      case BOOLEAN -> new PrimitiveColumn(type, presence, buffer(GrowingBytes.bytesForBits(rows)));
      case BYTE, SHORT, INT, LONG, FLOAT, DOUBLE ->
          new PrimitiveColumn(type, presence, buffer((long) rows * layout.width));
      case DECIMAL, MONTHS -> new WideColumn(type, presence, buffer((long) rows * layout.width));
      case STRING, BINARY -> {
        long offsets = offsets(rows);
        yield new BytesColumn(type, presence, offsets, buffer(end(offsets, rows)));
      }
      case ARRAY, MAP -> {
        long offsets = offsets(rows);
        int length = end(offsets, rows);
        if (layout == Layout.MAP) {
          // The keys and values are the fields of a struct of entries.
          presence(length);
        }
        yield new NestedColumn(type, presence, offsets, columns(Types.members(type), length));
      }
      case STRUCT -> new NestedColumn(type, presence, 0, columns(Types.members(type), rows));
    };
  }

  private ArrowColumn.Presence presence(int rows) {
    require(nextNode < header.nodesLength());
    FieldNode node = header.nodes(nextNode++);
    require(rows >= 0 && node.length() >= rows);
    int nulls = Math.toIntExact(node.nullCount());
    long bits = buffer(nulls == 0 ? 0 : GrowingBytes.bytesForBits(rows));
    return new ArrowColumn.Presence(message, bits, nulls);
  }

  private long offsets(int rows) {
    return buffer(rows == 0 ? 0 : (rows + 1L) * Integer.BYTES);
  }

  private int end(long offsets, int rows) {
    return rows == 0 ? 0 : Platform.getInt(message, offsets + (long) rows * Integer.BYTES);
  }

  /** Where the next buffer starts, as an offset for {@link Platform}. */
  private long buffer(long leastBytes) {
    require(nextBuffer < header.buffersLength());
    Buffer buffer = header.buffers(nextBuffer++);
    long start = bodyStart + buffer.offset();
    require(buffer.length() >= leastBytes);
    Objects.checkFromIndexSize(start, buffer.length(), message.length);
    return Platform.BYTE_ARRAY_OFFSET + start;
  }

  private static void require(boolean condition) {
    if (!condition) {
      throw new IllegalArgumentException("A batch does not hold the columns that are expected");
    }
  }
}
