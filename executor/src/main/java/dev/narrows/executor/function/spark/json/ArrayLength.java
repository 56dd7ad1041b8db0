package dev.narrows.executor.function.spark.json;

import dev.narrows.executor.function.json.JsonScanner;
import dev.narrows.executor.function.loop.Failures;
import dev.narrows.executor.function.loop.KernelContext;
import dev.narrows.executor.function.loop.Text;
import dev.narrows.generator.ScalarFunction;

/** The function json_array_length. */
final class ArrayLength implements Documents.Reader {
  private final Documents documents;
  private int count;

  private ArrayLength(KernelContext context) {
    documents = new Documents(context.memory());
  }

  static ArrayLength of(KernelContext context) {
    return new ArrayLength(context);
  }

  @ScalarFunction("spark_json_array_length(string) -> i32")
  static long length(Text document, ArrayLength reader, Failures failures) {
    if (!reader.documents.read(document, reader)) {
      failures.giveNull();
    }
    return reader.count;
  }

  @Override
  public boolean read(JsonScanner scanner) {
    if (scanner.peek() != '[') {
      return false;
    }
    count = 0;
    for (boolean more = scanner.enter(); more; more = scanner.advance(false)) {
      scanner.skipValue();
      count++;
    }
    return true;
  }
}
