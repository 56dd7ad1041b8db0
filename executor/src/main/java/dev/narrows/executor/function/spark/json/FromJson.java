package dev.narrows.executor.function.spark.json;

import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.function.Kernel;
import dev.narrows.executor.function.json.JsonScanner;
import dev.narrows.executor.function.loop.KernelContext;
import dev.narrows.executor.function.loop.Text;
import dev.narrows.executor.function.spark.number.JavaDigits;
import dev.narrows.executor.type.Type;
import dev.narrows.executor.type.Value;
import dev.narrows.executor.vector.BytesVector;
import dev.narrows.executor.vector.FlatVector;
import dev.narrows.executor.vector.VectorBuffer;
import dev.narrows.generator.ScalarFunction;
import java.util.List;

/**
 * The function from_json in Spark's permissive mode. The second argument lists the names of the
 * result's fields, each before those of its own members.
 */
@ScalarFunction(
    value = "spark_from_json(string, strings) -> any",
    options = JavaDigits.OPTION,
    canFail = true)
public final class FromJson implements Kernel {
  private final JsonScanner scanner = Documents.newScanner();
  private final Type type;
  private final ColumnReader reader;
  private final VectorBuffer buffer;

  public FromJson(KernelContext context) {
    if (!(context.literals().get(1).orElse(Value.NULL)
        instanceof Value.OfList(List<Value> names))) {
      throw QueryException.unsupported("Names of JSON fields that are not constant");
    }
    type = context.binding().resultType();
    reader = ColumnReader.of(type, false, names.iterator(), context);
    buffer = new VectorBuffer(context.memory());
  }

  /** A document that is bad gives NULL, or a struct of NULLs, which only an empty one does not. */
  @Override
  public FlatVector apply(FlatVector[] arguments, int size) {
    BytesVector documents = (BytesVector) arguments[0];
    Text.Cursor texts = new Text.Cursor(documents);
    int[] starts = buffer.starts(size);
    int[] lengths = buffer.lengths(size);
    boolean[] isBad = buffer.nulls(size);
    boolean[] isEmpty = buffer.child(0).nulls(size);
    for (int row = 0; row < size; row++) {
      Text document = texts.atOrNull(row);
      isEmpty[row] = document == null || Documents.open(document, scanner).isAtEnd();
      starts[row] = isEmpty[row] ? 0 : scanner.position();
      isBad[row] = isEmpty[row] || !passRoot();
      lengths[row] = isBad[row] ? 0 : scanner.position() - starts[row];
    }
    FlatVector values =
        reader.read(new BytesVector(documents.data(), starts, lengths, isBad), size);
    return type instanceof Type.Struct ? values.withNulls(isEmpty) : values;
  }

  private boolean passRoot() {
    int first = scanner.peek();
    if (type instanceof Type.ListOf(Type.Struct _) && first == '{') {
      throw QueryException.unsupported("A JSON object in place of an array of them");
    }
    if (first != (type instanceof Type.ListOf ? '[' : '{')) {
      return false;
    }
    try {
      scanner.skipValue();
      return true;
    } catch (JsonScanner.Malformed _) {
      if (scanner.isAtEnd()) {
        return false;
      }
      // Spark knows more than strict JSON, and may keep the fields before a fault.
      throw scanner.error();
    }
  }
}
