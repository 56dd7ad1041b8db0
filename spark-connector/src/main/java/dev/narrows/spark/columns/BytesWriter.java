package dev.narrows.spark.columns;

import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.unsafe.types.UTF8String;

/** Writes strings or binaries. The engine checks that strings are UTF-8. */
final class BytesWriter extends RangeWriter {
  private final boolean isString;
  private final GrowingBytes data = new GrowingBytes();

  BytesWriter(Layout layout) {
    isString = layout == Layout.STRING;
  }

  @Override
  long put(int row, SpecializedGetters source, int ordinal) {
    UTF8String value =
        isString ? source.getUTF8String(ordinal) : UTF8String.fromBytes(source.getBinary(ordinal));
    data.putBytes(end(), value);
    return advance(row, value.numBytes()) + value.numBytes();
  }

  @Override
  void drainContents(int length, BatchAssembler batch) {
    batch.addBuffer(data, length);
  }
}
