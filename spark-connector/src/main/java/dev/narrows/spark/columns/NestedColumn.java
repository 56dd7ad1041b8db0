package dev.narrows.spark.columns;

import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarArray;
import org.apache.spark.sql.vectorized.ColumnarMap;
import org.jspecify.annotations.Nullable;

/** Arrays, maps or structs, whose members are columns too. */
final class NestedColumn extends ArrowColumn {
  private final long offsets;
  private final ColumnVector[] members;

  /** A struct has no offsets. */
  NestedColumn(DataType type, Presence presence, long offsets, ColumnVector[] members) {
    super(type, presence);
    this.offsets = offsets;
    this.members = members;
  }

  @Override
  public @Nullable ColumnarArray getArray(int row) {
    return isNullAt(row) ? null : new ColumnarArray(members[0], intAt(offsets, row), length(row));
  }

  @Override
  public @Nullable ColumnarMap getMap(int row) {
    return isNullAt(row)
        ? null
        : new ColumnarMap(members[0], members[1], intAt(offsets, row), length(row));
  }

  @Override
  public ColumnVector getChild(int ordinal) {
    return members[ordinal];
  }

  private int length(int row) {
    return intAt(offsets, row + 1) - intAt(offsets, row);
  }
}
