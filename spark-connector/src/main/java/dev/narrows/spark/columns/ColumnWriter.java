package dev.narrows.spark.columns;

import dev.narrows.spark.translator.expression.Types;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.MapType;

/** Collects the values of a column, or of a part of a nested one, for one batch after another. */
abstract class ColumnWriter {
  /** The opposite of Arrow's bits, so that only a NULL costs anything. */
  private final GrowingBytes nullBits = new GrowingBytes();

  private int rows;
  private int nulls;

  static ColumnWriter of(DataType type) {
    Layout layout = Layout.of(type);
    return switch (layout) {
      case BOOLEAN, BYTE, SHORT, INT, LONG, FLOAT, DOUBLE, MONTHS -> new PrimitiveWriter(layout);
      case DECIMAL -> new DecimalWriter((DecimalType) type);
      case STRING, BINARY -> new BytesWriter(layout);
      case ARRAY -> new ListWriter(of(((ArrayType) type).elementType()));
      case MAP -> new MapWriter((MapType) type);
      case STRUCT -> new StructWriter(Types.members(type));
    };
  }

  /** Appends a field of a row or an element of an array. Returns about the bytes that it takes. */
  final long write(SpecializedGetters source, int ordinal) {
    if (source.isNullAt(ordinal)) {
      return writeNull();
    }
    return put(rows++, source, ordinal);
  }

  final long writeNull() {
    markNull(rows);
    return skip(rows++);
  }

  /** Appends them all. Returns about the bytes that they take. */
  long writeAll(Values source) {
    long bytes = 0;
    for (int row = 0; row < source.size(); row++) {
      bytes += source.writeTo(this, row);
    }
    return bytes;
  }

  /** Returns the first of the new rows. */
  final int addRows(int count) {
    rows += count;
    return rows - count;
  }

  final void markNull(int row) {
    nulls++;
    nullBits.setBit(row);
  }

  /** Hands over what was written, and starts again. */
  final void drainTo(BatchAssembler batch) {
    batch.addColumn(rows, nulls);
    int validityBytes = nulls == 0 ? 0 : GrowingBytes.bytesForBits(rows);
    nullBits.invert(validityBytes);
    batch.addBuffer(nullBits, validityBytes);
    drainValues(rows, batch);
    rows = 0;
    nulls = 0;
  }

  abstract long put(int row, SpecializedGetters source, int ordinal);

  /** Gives a NULL its slot. */
  abstract long skip(int row);

  abstract void drainValues(int count, BatchAssembler batch);
}
