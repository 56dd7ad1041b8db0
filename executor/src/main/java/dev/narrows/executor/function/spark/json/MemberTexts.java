package dev.narrows.executor.function.spark.json;

import dev.narrows.executor.function.Kernel;
import dev.narrows.executor.function.json.JsonScanner;
import dev.narrows.executor.function.loop.KernelContext;
import dev.narrows.executor.function.loop.Text;
import dev.narrows.executor.function.loop.TextWriter;
import dev.narrows.executor.function.spark.number.JavaDigits;
import dev.narrows.executor.vector.BytesVector;
import dev.narrows.executor.vector.FlatVector;
import dev.narrows.executor.vector.ListVector;
import dev.narrows.executor.vector.VectorBuffer;
import dev.narrows.generator.ScalarFunction;
import java.util.Arrays;

/**
 * The columns of json_tuple, as a list with the text of each named member. Of equal names in a
 * document, the last counts whose value is not null.
 */
@ScalarFunction(
    value = "spark_json_tuple(string...) -> strings",
    options = JavaDigits.OPTION,
    canFail = true)
public final class MemberTexts implements Kernel {
  private final Documents documents;
  private final JsonOutput output;
  private final VectorBuffer buffer;

  public MemberTexts(KernelContext context) {
    documents = new Documents(context.memory());
    output = new JsonOutput(context.binding());
    buffer = new VectorBuffer(context.memory());
  }

  @Override
  public FlatVector apply(FlatVector[] arguments, int size) {
    Text.Cursor texts = new Text.Cursor((BytesVector) arguments[0]);
    Members members = new Members(arguments, size);
    int[] starts = buffer.starts(size);
    int[] lengths = buffer.lengths(size);
    for (int row = 0; row < size; row++) {
      members.row = row;
      Text document = texts.atOrNull(row);
      if (document == null || !documents.read(document, members)) {
        members.clearRow();
      }
      starts[row] = row * members.names.length;
      lengths[row] = members.names.length;
    }
    return new ListVector(starts, lengths, members.toVector(), null);
  }

  /** The texts of one batch. */
  private final class Members implements Documents.Reader {
    final Text.Cursor[] names;
    int row;
    private final TextWriter writer = new TextWriter(buffer.child(0), 0);
    private final int[] starts;
    private final int[] lengths;
    private final boolean[] nulls;

    /** Those that the current member gives, since a name may be asked for twice. */
    private final int[] elements;

    Members(FlatVector[] arguments, int size) {
      names = new Text.Cursor[arguments.length - 1];
      Arrays.setAll(names, index -> new Text.Cursor((BytesVector) arguments[index + 1]));
      elements = new int[names.length];
      int count = Math.multiplyExact(size, names.length);
      starts = buffer.child(1).starts(count);
      lengths = buffer.child(1).lengths(count);
      nulls = buffer.child(1).nulls(count);
    }

    @Override
    public boolean read(JsonScanner scanner) {
      clearRow();
      if (scanner.peek() != '{') {
        return false;
      }
      for (boolean more = scanner.enter(); more; more = scanner.advance(true)) {
        readMember(scanner);
      }
      return true;
    }

    void clearRow() {
      Arrays.fill(starts, row * names.length, (row + 1) * names.length, 0);
      Arrays.fill(lengths, row * names.length, (row + 1) * names.length, 0);
      Arrays.fill(nulls, row * names.length, (row + 1) * names.length, true);
    }

    BytesVector toVector() {
      return new BytesVector(writer.data(), starts, lengths, nulls);
    }

    private void readMember(JsonScanner scanner) {
      int first = row * names.length;
      int start = writer.position();
      int wanted = 0;
      for (int index = 0; index < names.length && scanner.peek() != 'n'; index++) {
        Text name = names[index].atOrNull(row);
        if (name != null && scanner.hasName(name)) {
          elements[wanted++] = first + index;
        }
      }
      if (wanted == 0) {
        scanner.skipValue();
        return;
      }
      output.copyAsText(scanner, writer);
      for (int index = 0; index < wanted; index++) {
        starts[elements[index]] = start;
        lengths[elements[index]] = writer.position() - start;
        nulls[elements[index]] = false;
      }
    }
  }
}
