package dev.narrows.spark.columns;

import com.google.common.base.Suppliers;
import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.types.DataType;

/** Encodes Spark's rows. */
final class RowEncoder extends BatchEncoder {
  private final Iterator<InternalRow> rows;
  private final RowBlock block;

  /** Few operators give rows of another kind. */
  private final Supplier<UnsafeProjection> toUnsafe;

  RowEncoder(Iterator<InternalRow> rows, List<DataType> types) {
    super(types);
    this.rows = rows;
    block = new RowBlock(types.size());
    toUnsafe = Suppliers.memoize(() -> UnsafeProjection.create(types.toArray(DataType[]::new)));
  }

  @Override
  public boolean hasNext() {
    return rows.hasNext();
  }

  @Override
  void writeSome() {
    block.clear();
    do {
      InternalRow row = rows.next();
      block.add(row instanceof UnsafeRow unsafe ? unsafe : toUnsafe.get().apply(row));
    } while (!block.isFull() && rows.hasNext());
    write(block.size(), block::column);
  }
}
