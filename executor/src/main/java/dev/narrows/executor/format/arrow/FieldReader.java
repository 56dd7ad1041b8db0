package dev.narrows.executor.format.arrow;

import dev.narrows.executor.format.ByteSource;
import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.type.Type;
import dev.narrows.executor.type.Value;
import dev.narrows.executor.vector.Dictionary;
import dev.narrows.executor.vector.FlatVector;
import dev.narrows.executor.vector.VectorBuilder;
import io.airlift.compress.v3.MalformedInputException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.jspecify.annotations.Nullable;

/** One worker's reader of one column of an Arrow file. */
final class FieldReader {
  /** A dictionary, and the batches that it was made of. */
  private record Loaded(List<StoredBatch> parts, Dictionary dictionary, MemoryBudget memory) {}

  private final List<Field> earlier;
  private final Field column;
  private final MemoryBudget memory;
  private final ColumnDecoder decoder;
  private final VectorBuilder joined;
  private final Map<Long, Loaded> dictionaries = new HashMap<>();
  private @Nullable StoredBatch openBatch;
  private @Nullable ByteSource file;

  FieldReader(List<Field> columns, int place, MemoryBudget memory) {
    earlier = columns.subList(0, place);
    column = columns.get(place);
    this.memory = memory;
    Type type = StoredTypes.of(column);
    decoder = new ColumnDecoder(column, type, memory);
    joined = new VectorBuilder(type, memory);
  }

  FlatVector read(List<ArrowContents.Stretch> stretches, ByteSource opened) throws IOException {
    file = opened;
    try {
      if (stretches.size() == 1) {
        return read(stretches.getFirst());
      }
      joined.clear();
      stretches.forEach(stretch -> joined.append(read(stretch), stretch.count()));
      return joined.build();
    } catch (UncheckedIOException failure) {
      throw Objects.requireNonNull(failure.getCause());
    } catch (IndexOutOfBoundsException
        | ArithmeticException
        | IllegalArgumentException
        | MalformedInputException failure) {
      throw new IOException("a batch of the column " + column.getName() + " is damaged", failure);
    }
  }

  @SuppressWarnings("ReferenceEquality") // Each batch is one object.
  private FlatVector read(ArrowContents.Stretch stretch) {
    StoredBatch batch = stretch.batch();
    if (batch != openBatch) {
      decoder.open(batch.openAt(earlier, this::file, id -> dictionary(batch, id)));
      openBatch = batch;
    }
    return decoder.read(stretch.from(), stretch.count(), null);
  }

  private ByteSource file() {
    return Objects.requireNonNull(file);
  }

  @SuppressWarnings("ReferenceEquality") // A change makes a new list.
  private Dictionary dictionary(StoredBatch batch, long id) {
    List<StoredBatch> parts = batch.dictionaries().getOrDefault(id, List.of());
    Loaded loaded = dictionaries.get(id);
    if (loaded == null || loaded.parts() != parts) {
      if (loaded != null) {
        loaded.memory().close();
      }
      loaded = load(encodedBy(column, id).findFirst().orElseThrow(), parts);
      dictionaries.put(id, loaded);
    }
    return loaded.dictionary();
  }

  private Loaded load(Field encoded, List<StoredBatch> parts) {
    Field plain =
        new Field(
            "", new FieldType(true, encoded.getType(), null, encoded.getMetadata()), List.of());
    Type type = StoredTypes.of(plain);
    MemoryBudget own = memory.part();
    VectorBuilder entries = new VectorBuilder(type, own);
    ColumnDecoder entryDecoder = new ColumnDecoder(plain, type, own);
    for (StoredBatch part : parts) {
      entryDecoder.open(part.openAt(List.of(), this::file, id -> dictionary(part, id)));
      entries.append(entryDecoder.read(0, part.rows(), null), part.rows());
    }
    entries.append(Value.NULL);
    return new Loaded(parts, new Dictionary(entries.build(), entries.size()), own);
  }

  private static Stream<Field> encodedBy(Field field, long id) {
    return field.getDictionary() != null && field.getDictionary().getId() == id
        ? Stream.of(field)
        : field.getChildren().stream().flatMap(child -> encodedBy(child, id));
  }
}
