package dev.narrows.executor.function.spark.json;

import dev.narrows.executor.function.Kernel;
import dev.narrows.executor.function.json.JsonScanner;
import dev.narrows.executor.function.json.Ranges;
import dev.narrows.executor.function.loop.KernelContext;
import dev.narrows.executor.function.loop.Text;
import dev.narrows.executor.function.loop.TextWriter;
import dev.narrows.executor.vector.BytesVector;
import dev.narrows.executor.vector.FlatVector;
import dev.narrows.executor.vector.ListVector;
import dev.narrows.executor.vector.VectorBuffer;
import dev.narrows.generator.ScalarFunction;

/** The function json_object_keys. */
@ScalarFunction(value = "spark_json_object_keys(string) -> strings", canFail = true)
public final class ObjectKeys implements Kernel {
  private final Documents documents;
  private final Ranges names;
  private final VectorBuffer buffer;

  public ObjectKeys(KernelContext context) {
    documents = new Documents(context.memory());
    names = new Ranges(context.memory());
    buffer = new VectorBuffer(context.memory());
  }

  @Override
  public FlatVector apply(FlatVector[] arguments, int size) {
    Text.Cursor texts = new Text.Cursor((BytesVector) arguments[0]);
    TextWriter writer = new TextWriter(buffer.child(0), 0);
    int[] starts = buffer.starts(size);
    int[] lengths = buffer.lengths(size);
    boolean[] nulls = buffer.nulls(size);
    names.clear();
    for (int row = 0; row < size; row++) {
      int start = names.size();
      Text document = texts.atOrNull(row);
      nulls[row] =
          document == null
              || !documents.read(document, scanner -> addNames(scanner, start, writer));
      if (nulls[row]) {
        names.truncate(start);
      }
      starts[row] = start;
      lengths[row] = names.size() - start;
    }
    return new ListVector(starts, lengths, names.in(writer.data(), null), nulls);
  }

  private boolean addNames(JsonScanner scanner, int start, TextWriter writer) {
    names.truncate(start);
    if (scanner.peek() != '{') {
      return false;
    }
    for (boolean more = scanner.enter(); more; more = scanner.advance(true)) {
      int from = writer.position();
      JsonOutput.unquote(scanner.data(), scanner.nameStart(), scanner.nameEnd(), writer);
      names.add(from, writer.position());
      scanner.skipValue();
    }
    return true;
  }
}
