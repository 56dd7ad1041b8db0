package dev.narrows.server.session;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Lists;
import dev.narrows.executor.QueryResult;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.BaseIntVector;
import org.apache.arrow.vector.BitVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.Float8Vector;
import org.apache.arrow.vector.TimeStampVector;
import org.apache.arrow.vector.VarBinaryVector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.VectorLoader;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.VectorUnloader;
import org.apache.arrow.vector.complex.ListVector;
import org.apache.arrow.vector.ipc.message.ArrowRecordBatch;
import org.apache.arrow.vector.types.pojo.Schema;
import org.jspecify.annotations.Nullable;

/**
 * The result of a statement.
 *
 * @param batch always the same object, but with new buffers each time
 * @param next loads the next batch, which is never empty, or says that there is none
 */
public record Rows(VectorSchemaRoot batch, BooleanSupplier next, Runnable release)
    implements AutoCloseable {
  private static final int BATCH_ROWS = 1024;

  public static Rows of(QueryResult result) {
    return new Rows(result.batch(), result::next, result::close);
  }

  /** Under a schema that differs from the result's only in its labels. */
  static Rows of(QueryResult result, Schema schema, BufferAllocator allocator) {
    if (schema.equals(result.batch().getSchema())) {
      return of(result);
    }
    VectorSchemaRoot batch = VectorSchemaRoot.create(schema, allocator);
    BooleanSupplier next =
        () -> {
          if (!result.next()) {
            return false;
          }
          try (ArrowRecordBatch buffers = new VectorUnloader(result.batch()).getRecordBatch()) {
            new VectorLoader(batch).load(buffers);
          }
          return true;
        };
    return new Rows(batch, next, batch::close).thenRun(result::close);
  }

  /** Rows of plain values, any of which may be null. A row may leave out its last ones. */
  public static Rows listed(
      Schema schema, List<? extends List<?>> rows, BufferAllocator allocator) {
    VectorSchemaRoot batch = VectorSchemaRoot.create(schema, allocator);
    var stretches = Lists.partition(rows, BATCH_ROWS).iterator();
    BooleanSupplier next =
        () -> {
          if (!stretches.hasNext()) {
            return false;
          }
          fill(batch, stretches.next());
          return true;
        };
    return new Rows(batch, next, batch::close);
  }

  /** A row for {@link #listed}. */
  public static List<@Nullable Object> row(@Nullable Object... values) {
    return Arrays.asList(values);
  }

  @Override
  public void close() {
    release.run();
  }

  /** The same rows, with one more thing to do once they are closed. */
  Rows thenRun(Runnable action) {
    return new Rows(
        batch,
        next,
        () -> {
          close();
          action.run();
        });
  }

  private static void fill(VectorSchemaRoot batch, List<? extends List<?>> rows) {
    batch.allocateNew();
    for (int row = 0; row < rows.size(); row++) {
      for (int column = 0; column < rows.get(row).size(); column++) {
        Object value = rows.get(row).get(column);
        if (value != null) {
          set(batch.getVector(column), row, value);
        }
      }
    }
    batch.setRowCount(rows.size());
  }

  private static void set(FieldVector column, int row, Object value) {
    switch (column) {
      case VarCharVector texts -> texts.setSafe(row, value.toString().getBytes(UTF_8));
      case VarBinaryVector bytes -> bytes.setSafe(row, (byte[]) value);
      case BitVector truths -> truths.setSafe(row, (Boolean) value ? 1 : 0);
      case BaseIntVector integers ->
          integers.setWithPossibleTruncate(row, ((Number) value).longValue());
      case Float8Vector doubles -> doubles.setSafe(row, (Double) value);
      case TimeStampVector times ->
          times.setSafe(row, ChronoUnit.MICROS.between(Instant.EPOCH, (Instant) value));
      case ListVector lists -> {
        List<?> elements = (List<?>) value;
        int start = lists.startNewValue(row);
        for (int index = 0; index < elements.size(); index++) {
          set(lists.getDataVector(), start + index, elements.get(index));
        }
        lists.endValue(row, elements.size());
      }
      default -> throw new IllegalArgumentException("No value is listed as " + column.getField());
    }
  }
}
