package dev.narrows.spark.columns;

import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.catalyst.util.ArrayData;

/** Writes arrays. */
final class ListWriter extends RangeWriter {
  private final ColumnWriter elements;

  ListWriter(ColumnWriter elements) {
    this.elements = elements;
  }

  static long writeElements(ArrayData array, ColumnWriter writer) {
    long bytes = 0;
    int length = array.numElements();
    for (int index = 0; index < length; index++) {
      bytes += writer.write(array, index);
    }
    return bytes;
  }

  @Override
  long put(int row, SpecializedGetters source, int ordinal) {
    ArrayData array = source.getArray(ordinal);
    return advance(row, array.numElements()) + writeElements(array, elements);
  }

  @Override
  void drainContents(int length, BatchAssembler batch) {
    elements.drainTo(batch);
  }
}
