package dev.narrows.spark.columns;

import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.catalyst.util.MapData;
import org.apache.spark.sql.types.MapType;

/** Writes maps, as lists of entries that are never NULL. */
final class MapWriter extends RangeWriter {
  private final ColumnWriter keys;
  private final ColumnWriter values;

  MapWriter(MapType type) {
    keys = of(type.keyType());
    values = of(type.valueType());
  }

  @Override
  long put(int row, SpecializedGetters source, int ordinal) {
    MapData map = source.getMap(ordinal);
    return advance(row, map.numElements())
        + ListWriter.writeElements(map.keyArray(), keys)
        + ListWriter.writeElements(map.valueArray(), values);
  }

  @Override
  void drainContents(int length, BatchAssembler batch) {
    batch.addColumn(length, 0);
    batch.addBuffer(new GrowingBytes(), 0);
    keys.drainTo(batch);
    values.drainTo(batch);
  }
}
