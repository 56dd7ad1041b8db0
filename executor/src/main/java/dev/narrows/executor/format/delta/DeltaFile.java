package dev.narrows.executor.format.delta;

import dev.narrows.executor.format.ByteSource;
import dev.narrows.executor.format.FileContents;
import dev.narrows.executor.format.parquet.ParquetFormat;
import dev.narrows.executor.plan.FileOptions;
import dev.narrows.executor.type.Value;
import java.io.IOException;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a table's log says of one of its files. */
public record DeltaFile(
    DeltaColumns columns, List<Value> partitionValues, @Nullable DeletionVector deletions) {
  public FileContents open(ByteSource file) throws IOException {
    FileContents stored =
        columns.isById()
            ? ParquetFormat.openByIds(file, DeltaColumns::nameOfId)
            : new ParquetFormat().open(file, FileOptions.NONE);
    BitSet deletedRows = deletions == null ? new BitSet() : deletions.read();
    file.keep(deletedRows.size() / Byte.SIZE);
    return new DeltaContents(stored, columns, deletedRows);
  }
}
