package dev.narrows.spark.columns;

import java.util.Arrays;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.unsafe.Platform;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** Strings, which point into the batch, or binaries. */
final class BytesColumn extends ArrowColumn {
  private final long offsets;
  private final long data;

  BytesColumn(DataType type, Presence presence, long offsets, long data) {
    super(type, presence);
    this.offsets = offsets;
    this.data = data;
  }

  @Override
  public @Nullable UTF8String getUTF8String(int row) {
    if (isNullAt(row)) {
      return null;
    }
    int start = intAt(offsets, row);
    return UTF8String.fromAddress(batch, data + start, intAt(offsets, row + 1) - start);
  }

  @Override
  public byte @Nullable [] getBinary(int row) {
    if (isNullAt(row)) {
      return null;
    }
    int first = (int) (data - Platform.BYTE_ARRAY_OFFSET);
    return Arrays.copyOfRange(batch, first + intAt(offsets, row), first + intAt(offsets, row + 1));
  }
}
