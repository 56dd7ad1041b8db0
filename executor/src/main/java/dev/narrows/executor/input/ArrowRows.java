package dev.narrows.executor.input;

import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.format.arrow.StoredTypes;
import dev.narrows.executor.type.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.apache.arrow.vector.BaseIntVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.ValueVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.dictionary.Dictionary;
import org.apache.arrow.vector.dictionary.DictionaryEncoder;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;
import org.apache.arrow.vector.types.pojo.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Arrow batches as their makers hand them over: one object, which is loaded again and again.
 *
 * @param fields the columns of a table that holds them
 * @param next loads the next batch, or says that there is none
 */
public record ArrowRows(
    List<Field> fields,
    VectorSchemaRoot batch,
    DictionaryProvider dictionaries,
    BooleanSupplier next) {
  /** The columns get the types that they would have in an Arrow file. */
  public static ArrowRows of(
      VectorSchemaRoot batch, DictionaryProvider dictionaries, BooleanSupplier next) {
    List<Field> fields = new ArrayList<>();
    for (FieldVector column : batch.getFieldVectors()) {
      try {
        refuseDictionariesIn(column.getField());
        fields.add(
            new Field(column.getName(), StoredTypes.of(valuesOf(column, dictionaries).getField())));
      } catch (QueryException refusal) {
        throw new QueryException(
            refusal.code(), refusal.getMessage() + " (in the column " + column.getName() + ")");
      }
    }
    return new ArrowRows(fields, batch, dictionaries, next);
  }

  /** Rows without dictionaries. */
  public static ArrowRows of(List<Field> fields, VectorSchemaRoot batch, BooleanSupplier next) {
    return new ArrowRows(fields, batch, new DictionaryProvider.MapDictionaryProvider(), next);
  }

  /** That of the batches once their dictionaries are decoded. */
  public Schema layout() {
    return new Schema(
        batch.getFieldVectors().stream()
            .map(column -> valuesOf(column, dictionaries).getField())
            .toList());
  }

  /** Each has the {@link #layout}, and is valid only during the action. */
  public void forEachBatch(Consumer<VectorSchemaRoot> action) {
    while (next.getAsBoolean()) {
      List<FieldVector> columns = new ArrayList<>(batch.getFieldVectors());
      List<ValueVector> decoded = new ArrayList<>();
      try {
        for (int index = 0; index < columns.size(); index++) {
          Dictionary dictionary = dictionaryOf(columns.get(index), dictionaries);
          if (dictionary != null) {
            decoded.add(decode(columns.get(index), dictionary));
            columns.set(index, (FieldVector) decoded.getLast());
          }
        }
        action.accept(new VectorSchemaRoot(layout(), columns, batch.getRowCount()));
      } finally {
        decoded.forEach(ValueVector::close);
      }
    }
  }

  private static ValueVector decode(FieldVector codes, Dictionary dictionary) {
    // Arrow's own check lets the code just past the end through, as a NULL.
    for (int row = 0; row < codes.getValueCount(); row++) {
      if (!codes.isNull(row)
          && Long.compareUnsigned(
                  ((BaseIntVector) codes).getValueAsLong(row),
                  dictionary.getVector().getValueCount())
              >= 0) {
        throw new QueryException(
            ErrorCode.INVALID_VALUE,
            "The column %s has a code that its dictionary lacks".formatted(codes.getName()));
      }
    }
    return DictionaryEncoder.decode(codes, dictionary);
  }

  private static void refuseDictionariesIn(org.apache.arrow.vector.types.pojo.Field column) {
    for (var part : column.getChildren()) {
      if (part.getDictionary() != null) {
        throw QueryException.unsupported("A dictionary inside a nested value");
      }
      refuseDictionariesIn(part);
    }
  }

  private static FieldVector valuesOf(FieldVector column, DictionaryProvider dictionaries) {
    Dictionary dictionary = dictionaryOf(column, dictionaries);
    return dictionary == null ? column : dictionary.getVector();
  }

  private static @Nullable Dictionary dictionaryOf(
      FieldVector column, DictionaryProvider dictionaries) {
    DictionaryEncoding encoding = column.getField().getDictionary();
    return encoding == null ? null : dictionaries.lookup(encoding.getId());
  }
}
