package dev.narrows.spark.stages;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.collect.Iterators;
import com.google.common.collect.Streams;
import dev.narrows.spark.columns.EncodedBatches;
import dev.narrows.spark.execution.Rows;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.plans.physical.BroadcastMode;
import org.apache.spark.sql.types.DataType;
import scala.Option;
import scala.jdk.javaapi.CollectionConverters;
import scala.reflect.ClassTag;

/**
 * A broadcast of Arrow batches. Its value is what Spark's own joins expect, and is built only in a
 * JVM that asks for it. The class is public because their generated code names it.
 */
public final class BatchBroadcast extends Broadcast<Object> {
  /** A value lives as long as Spark keeps the batches that it was built of. */
  private static final Cache<InternalRow[], Object> VALUES =
      CacheBuilder.newBuilder().weakKeys().build();

  private final Broadcast<InternalRow[]> batches;
  private final List<DataType> types;
  private final BroadcastMode mode;

  /** Each of the rows has one batch. */
  BatchBroadcast(Broadcast<InternalRow[]> batches, List<DataType> types, BroadcastMode mode) {
    super(batches.id(), ClassTag.Any());
    this.batches = batches;
    this.types = types;
    this.mode = mode;
  }

  List<DataType> types() {
    return types;
  }

  Iterator<byte[]> batches() {
    return Stream.of(batches.value()).map(row -> row.getBinary(0)).iterator();
  }

  @Override
  public Object getValue() {
    return VALUES.asMap().computeIfAbsent(batches.value(), unbuilt -> build());
  }

  @Override
  public void doUnpersist(boolean blocking) {
    batches.unpersist(blocking);
  }

  @Override
  public void doDestroy(boolean blocking) {
    batches.destroy(blocking);
  }

  private Object build() {
    long count = Streams.stream(batches()).mapToLong(EncodedBatches::rowCount).sum();
    Iterator<InternalRow> rows =
        Iterators.transform(Rows.decode(batches(), types), InternalRow::copy);
    return mode.transform(CollectionConverters.asScala(rows), Option.apply(count));
  }
}
