package dev.narrows.executor.operator.result;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.pipeline.Sink;
import dev.narrows.executor.pipeline.Worker;
import dev.narrows.executor.spill.Workspaces;
import dev.narrows.executor.type.Field;
import dev.narrows.executor.type.Type;
import dev.narrows.executor.vector.Batch;
import dev.narrows.executor.vector.BytesVector;
import dev.narrows.executor.vector.Dictionary;
import dev.narrows.executor.vector.DictionaryVector;
import dev.narrows.executor.vector.DoubleVector;
import dev.narrows.executor.vector.LongVector;
import dev.narrows.executor.vector.Vector;
import dev.narrows.executor.vector.VectorBatch;
import dev.narrows.executor.vector.WideVector;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.Period;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.PeriodDuration;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.util.Text;
import org.apache.arrow.vector.util.ValueVectorUtility;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Arrow's own vectors read back what the sink encodes. */
@Timeout(60)
class ResultSinkTest {
  private final BufferAllocator allocator = new RootAllocator();
  private final MemoryBudget memory = MemoryBudget.root(128 << 20);
  private final MemoryBudget scratch = MemoryBudget.root(Long.MAX_VALUE);
  private ResultSink sink;
  private VectorSchemaRoot batch;

  @AfterEach
  void leavesNothingBehind() {
    batch.close();
    sink.close();
    assertThat(memory.reserved()).isZero();
    allocator.close();
  }

  @Test
  void encodesEveryType() {
    open(
        Type.BOOLEAN,
        Type.TINYINT,
        Type.SMALLINT,
        Type.INTEGER,
        Type.BIGINT,
        Type.DATE,
        Type.MONTH_INTERVAL,
        new Type.Decimal(38, 2),
        new Type.Time(1),
        new Type.Time(6),
        new Type.Timestamp(5, false),
        new Type.DayInterval(3),
        Type.REAL,
        Type.DOUBLE);
    long[] values = {1, -7, -8, -70_000, Long.MIN_VALUE, 19_000, -14, -5, 15, 16, 123_456, -1500};
    boolean[] secondIsNull = {false, true};
    Vector[] columns = new Vector[14];
    for (int channel = 0; channel < values.length; channel++) {
      columns[channel] = new LongVector(new long[] {values[channel], Long.MAX_VALUE}, secondIsNull);
    }
    columns[12] = new DoubleVector(new double[] {1.5, 3}, secondIsNull);
    columns[13] = new DoubleVector(new double[] {-0.1, 3}, secondIsNull);
    writeMorsel(0, new VectorBatch(2, columns));

    List<List<Object>> rows = readAll();

    assertThat(rows.get(0))
        .containsExactly(
            true,
            (byte) -7,
            (short) -8,
            -70_000,
            Long.MIN_VALUE,
            19_000,
            new PeriodDuration(Period.ofMonths(-14), Duration.ZERO),
            new BigDecimal("-0.05"),
            LocalDateTime.parse("1970-01-01T00:00:01.500"),
            16L,
            LocalDateTime.parse("1970-01-01T00:00:01.234560"),
            Duration.ofMillis(-1500),
            1.5f,
            -0.1);
    assertThat(rows.get(1)).hasSize(14).containsOnlyNulls();
  }

  @Test
  void takesDecimalsOfEitherWidthAndDictionaries() {
    open(new Type.Decimal(38, 0));
    Dictionary dictionary =
        new Dictionary(new LongVector(new long[] {0, 9}, new boolean[] {true, false}), 2);
    writeMorsel(
        0,
        new VectorBatch(1, new LongVector(new long[] {-3}, null)),
        new VectorBatch(1, new WideVector(new long[] {1}, new long[] {2}, null)),
        new VectorBatch(2, new DictionaryVector(new int[] {1, 0}, dictionary)));

    assertThat(readAll().stream().map(List::getFirst))
        .containsExactly(
            new BigDecimal("-3"),
            new BigDecimal("18446744073709551618"),
            new BigDecimal("9"),
            null);
  }

  @Test
  void joinsSmallMorselsInTheirOrder() {
    open(Type.STRING, Type.BOOLEAN);
    Random random = new Random(1);
    List<List<Object>> expected = new ArrayList<>();
    List<Batch> morsels = Stream.generate(() -> randomBatch(random, expected)).limit(100).toList();
    List<Integer> order = new ArrayList<>(IntStream.range(0, 100).boxed().toList());
    Collections.shuffle(order, random);
    order.forEach(morsel -> writeMorsel(morsel, morsels.get(morsel)));
    sink.end(null);

    assertThat(sink.next(batch)).isTrue();
    assertThat(rowsOfBatch()).isEqualTo(expected);
    assertThat(sink.next(batch)).isFalse();
  }

  @Test
  void splitsABatchOfLongStrings() {
    open(Type.BINARY);
    writeMorsel(0, repeatedString(100, 100_000));
    sink.end(null);

    int rows = 0;
    while (sink.next(batch)) {
      assertThat(batch.getVector(0).getBufferSize()).isLessThanOrEqualTo(1 << 20);
      rows += batch.getRowCount();
    }
    assertThat(rows).isEqualTo(100);
  }

  @Test
  void pausesWritersButNeverTheOneThatTheReaderNeeds() {
    open(Type.BINARY);
    Sink.Writer first = begin(0);
    Sink.Writer second = begin(1);
    fillUntilBlocked(second);
    assertThat(first.blocked()).isNull();
    fillUntilBlocked(first);

    CompletableFuture<?> blocked = first.blocked();
    assertThat(blocked).isNotDone();
    assertThat(sink.next(batch)).isTrue();
    assertThat(blocked).isDone();
    assertThat(first.blocked()).isNull();
    assertThat(second.blocked()).isNotNull();
  }

  @Test
  void givesTheFirstRowsBeforeTheQueryEnds() {
    open(Type.BINARY);
    writeMorsel(0, repeatedString(3, 1));

    assertThat(sink.next(batch)).isTrue();
    assertThat(batch.getRowCount()).isEqualTo(3);
  }

  @Test
  void aFailureAfterSomeRowsIsNeverAnEnd() {
    open(Type.BINARY);
    writeMorsel(0, repeatedString(3, 1));
    begin(1).write(repeatedString(3, 1));
    assertThat(sink.next(batch)).isTrue();
    sink.end(new QueryException(ErrorCode.DIVISION_BY_ZERO, "Division by zero"));

    assertThatThrownBy(() -> sink.next(batch)).hasMessage("Division by zero");
    assertThatThrownBy(() -> sink.next(batch)).hasMessage("Division by zero");
  }

  @Test
  void reservesWhatItEncodes() {
    open(Type.BINARY);

    assertThatThrownBy(() -> writeMorsel(0, repeatedString(2000, 100_000)))
        .hasMessageContaining("Out of memory in the result");
  }

  private void open(Type... types) {
    List<Field> fields = Stream.of(types).map(type -> new Field("same name", type)).toList();
    sink = new ResultSink(fields, Integer.MAX_VALUE, allocator, Workspaces.alone(memory));
    batch = VectorSchemaRoot.create(ArrowTypes.schema(fields), allocator);
  }

  private Sink.Writer begin(long morsel) {
    Sink.Writer writer = sink.newWriter(new Worker(scratch, Batch.MAX_ROWS));
    writer.beginMorsel(morsel);
    return writer;
  }

  private void writeMorsel(long morsel, Batch... batches) {
    Sink.Writer writer = begin(morsel);
    Stream.of(batches).forEach(writer::write);
    writer.endMorsel();
    writer.finish();
  }

  private static void fillUntilBlocked(Sink.Writer writer) {
    while (writer.blocked() == null) {
      writer.write(repeatedString(100, 1000));
    }
  }

  private static Batch repeatedString(int rows, int length) {
    int[] lengths = new int[rows];
    Arrays.fill(lengths, length);
    byte[] data = new byte[length + BytesVector.PADDING];
    return new VectorBatch(rows, new BytesVector(data, new int[rows], lengths, null));
  }

  /** Strings that adjoin, overlap and leave gaps, with nonsense in the slots of NULLs. */
  private static Batch randomBatch(Random random, List<List<Object>> expected) {
    String letters = "abcdefghijklmnopqrstuvwxyz".repeat(40);
    int size = 1 + random.nextInt(150);
    int[] starts = new int[size];
    int[] lengths = new int[size];
    long[] flags = new long[size];
    boolean[] nulls = new boolean[size];
    boolean hasNulls = random.nextBoolean();
    int position = 0;
    for (int row = 0; row < size; row++) {
      nulls[row] = hasNulls && random.nextInt(4) == 0;
      if (nulls[row]) {
        starts[row] = random.nextInt();
        lengths[row] = random.nextInt();
        flags[row] = random.nextLong();
        expected.add(Arrays.asList(null, null));
      } else {
        starts[row] = random.nextBoolean() ? position : random.nextInt(26);
        lengths[row] = random.nextInt(6);
        flags[row] = random.nextInt(2);
        position = starts[row] + lengths[row];
        expected.add(List.of(new Text(letters.substring(starts[row], position)), flags[row] == 1));
      }
    }
    byte[] data = letters.getBytes(StandardCharsets.UTF_8);
    return new VectorBatch(
        size,
        new BytesVector(data, starts, lengths, hasNulls ? nulls : null),
        new LongVector(flags, hasNulls ? nulls : null));
  }

  private List<List<Object>> readAll() {
    sink.end(null);
    List<List<Object>> rows = new ArrayList<>();
    while (sink.next(batch)) {
      rows.addAll(rowsOfBatch());
    }
    return rows;
  }

  private List<List<Object>> rowsOfBatch() {
    batch.getFieldVectors().forEach(ValueVectorUtility::validate);
    return IntStream.range(0, batch.getRowCount())
        .mapToObj(
            row -> batch.getFieldVectors().stream().map(column -> column.getObject(row)).toList())
        .toList();
  }
}
