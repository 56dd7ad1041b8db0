package dev.narrows.spark.columns;

import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.unsafe.types.UTF8String;

/** Writes strings or binaries. The engine checks that strings are UTF-8. */
final class BytesWriter extends RangeWriter {
  private final Layout layout;
  private final GrowingBytes data = new GrowingBytes();

  BytesWriter(Layout layout) {
    this.layout = layout;
  }

  static UTF8String bytesOf(Layout layout, SpecializedGetters source, int ordinal) {
    return layout == Layout.STRING
        ? source.getUTF8String(ordinal)
        : UTF8String.fromBytes(source.getBinary(ordinal));
  }

  @Override
  long writeAll(Values source) {
    int size = source.size();
    int first = addRows(size);
    int start = end();
    for (int row = 0; row < size; row++) {
      if (source.isNullAt(row)) {
        markNull(first + row);
        advance(first + row, 0);
      } else {
        advance(first + row, source.copyBytes(row, data, end()));
      }
    }
    return (long) size * Integer.BYTES + (end() - start);
  }

  @Override
  long put(int row, SpecializedGetters source, int ordinal) {
    UTF8String value = bytesOf(layout, source, ordinal);
    data.putBytes(end(), value);
    return advance(row, value.numBytes()) + value.numBytes();
  }

  @Override
  void drainContents(int length, BatchAssembler batch) {
    batch.addBuffer(data, length);
  }
}
