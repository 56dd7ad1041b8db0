package dev.narrows.spark.columns;

import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.types.DataType;

/** Writes structs. The fields of a NULL are NULL. */
final class StructWriter extends ColumnWriter {
  private final ColumnWriter[] fields;

  StructWriter(List<DataType> types) {
    fields = types.stream().map(ColumnWriter::of).toArray(ColumnWriter[]::new);
  }

  @Override
  long put(int row, SpecializedGetters source, int ordinal) {
    InternalRow struct = source.getStruct(ordinal, fields.length);
    long bytes = 0;
    for (int field = 0; field < fields.length; field++) {
      bytes += fields[field].write(struct, field);
    }
    return bytes;
  }

  @Override
  long skip(int row) {
    long bytes = 0;
    for (ColumnWriter field : fields) {
      bytes += field.writeNull();
    }
    return bytes;
  }

  @Override
  void drainValues(int count, BatchAssembler batch) {
    for (ColumnWriter field : fields) {
      field.drainTo(batch);
    }
  }
}
