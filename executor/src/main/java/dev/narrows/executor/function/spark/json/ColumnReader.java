package dev.narrows.executor.function.spark.json;

import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.function.json.JsonScanner;
import dev.narrows.executor.function.loop.KernelContext;
import dev.narrows.executor.type.Type;
import dev.narrows.executor.type.Value;
import dev.narrows.executor.vector.BytesVector;
import dev.narrows.executor.vector.FlatVector;
import java.util.Iterator;

/** Turns a column of valid JSON values into one of a type. A JSON null is a NULL already. */
interface ColumnReader {
  FlatVector read(BytesVector values, int size);

  /**
   * The reader of a type.
   *
   * @param isField whether the values are a struct's. Spark makes such a value NULL if it does not
   *     suit its type. What it makes of the values around any other is left to it
   * @param names those of the fields within the type, and then of the fields after it
   */
  static ColumnReader of(Type type, boolean isField, Iterator<Value> names, KernelContext context) {
    return switch (type) {
      case Type.Struct struct -> new StructReader(struct, isField, names, context);
      case Type.ListOf(Type element) ->
          new CollectionReader(
              of(element, false, names, context), false, isField, context.memory());
      case Type.MapOf(_, Type value) ->
          new CollectionReader(of(value, false, names, context), true, isField, context.memory());
      default -> new ScalarReader(type, isField, context);
    };
  }

  /** Whether a value that does not suit its type is NULL, which it always is unless this fails. */
  static boolean misfit(boolean isField) {
    if (!isField) {
      throw QueryException.unsupported("An element of JSON that does not suit its type");
    }
    return true;
  }

  /** Opens a row that is not NULL. */
  static JsonScanner open(BytesVector values, int row, JsonScanner scanner) {
    int start = values.starts()[row];
    return scanner.open(values.data(), start, start + values.lengths()[row]);
  }
}
