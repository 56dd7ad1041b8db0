package dev.narrows.executor.operator.result;

import static dev.narrows.executor.expression.Encoding.memory;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.pipeline.Sink;
import dev.narrows.executor.pipeline.Worker;
import dev.narrows.executor.spill.Workspaces;
import dev.narrows.executor.type.Field;
import dev.narrows.executor.type.Type;
import dev.narrows.executor.type.Value;
import dev.narrows.executor.vector.Batch;
import dev.narrows.executor.vector.RandomNested;
import dev.narrows.executor.vector.VectorBatch;
import dev.narrows.executor.vector.VectorBuilder;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.complex.ListVector;
import org.apache.arrow.vector.complex.StructVector;
import org.apache.arrow.vector.util.ValueVectorUtility;
import org.junit.jupiter.api.Test;

/** Arrow's own vectors read back the nested values that the sink encodes. */
class NestedResultTest {
  @Test
  void joinsMorselsOfAnyNestedType() {
    for (int seed = 0; seed < 150; seed++) {
      RandomNested random = new RandomNested(seed);
      Type type = random.type(3);
      List<Value> expected = new ArrayList<>();
      List<Batch> morsels = new ArrayList<>();
      for (int size : new int[] {1, 70, 1, 9}) {
        List<Value> values = random.values(type, size);
        expected.addAll(values);
        morsels.add(new VectorBatch(size, random.vector(type, values)));
      }
      List<Value> actual = new ArrayList<>();
      encode(type, morsels, column -> actual.addAll(read(column, 0, column.getValueCount())));
      assertEquals(expected, actual, "seed " + seed);
    }
  }

  @Test
  void splitsABatchOfLongLists() {
    Type type = new Type.ListOf(Type.STRING);
    Value list = new Value.OfList(Collections.nCopies(5000, Value.of("a word")));
    List<Integer> sizes = new ArrayList<>();
    encode(
        type,
        List.of(new VectorBatch(100, VectorBuilder.repeat(type, list, 100, memory()))),
        column -> {
          assertThat(column.getBufferSize()).isLessThanOrEqualTo(1 << 20);
          assertThat(((ListVector) column).getDataVector().getValueCount())
              .isEqualTo(5000 * column.getValueCount());
          sizes.add(column.getValueCount());
        });
    assertThat(sizes.stream().mapToInt(size -> size).sum()).isEqualTo(100);
  }

  @Test
  void refusesAStructWhoseFieldsShareAName() {
    Field field = new Field("twin", Type.BIGINT);
    List<Field> fields = List.of(new Field("pair", new Type.Struct(List.of(field, field))));
    assertThatThrownBy(() -> ArrowTypes.schema(fields))
        .hasMessageContaining("two fields of one name");
  }

  private static void encode(Type type, List<Batch> morsels, Consumer<FieldVector> reader) {
    List<Field> fields = List.of(new Field("nested", type));
    MemoryBudget budget = MemoryBudget.root(128 << 20);
    try (var allocator = new RootAllocator();
        var sink = new ResultSink(fields, Integer.MAX_VALUE, allocator, Workspaces.alone(budget));
        var batch = VectorSchemaRoot.create(ArrowTypes.schema(fields), allocator)) {
      Sink.Writer writer = sink.newWriter(new Worker(memory(), Batch.MAX_ROWS));
      for (int morsel = 0; morsel < morsels.size(); morsel++) {
        writer.beginMorsel(morsel);
        writer.write(morsels.get(morsel));
        writer.endMorsel();
      }
      writer.finish();
      sink.end(null);
      while (sink.next(batch)) {
        ValueVectorUtility.validateFull(batch.getVector(0));
        reader.accept(batch.getVector(0));
      }
    }
    assertThat(budget.reserved()).isZero();
  }

  private static List<Value> read(FieldVector vector, int from, int to) {
    return IntStream.range(from, to).mapToObj(row -> read(vector, row)).toList();
  }

  private static Value read(FieldVector vector, int row) {
    if (vector.isNull(row)) {
      return Value.NULL;
    }
    return switch (vector) {
      case ListVector lists ->
          new Value.OfList(
              read(
                  lists.getDataVector(),
                  lists.getElementStartIndex(row),
                  lists.getElementEndIndex(row)));
      case StructVector structs ->
          new Value.OfStruct(
              structs.getChildrenFromFields().stream().map(field -> read(field, row)).toList());
      default ->
          switch (vector.getObject(row)) {
            case Double real -> new Value.OfDouble(real);
            case byte[] bytes -> new Value.OfBytes(bytes);
            case Object integer -> Value.of(new BigInteger(integer.toString()));
          };
    };
  }
}
