package dev.narrows.executor.function.spark.json;

import dev.narrows.executor.function.json.JsonScanner;
import dev.narrows.executor.function.json.Ranges;
import dev.narrows.executor.function.loop.TextWriter;
import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.vector.BytesVector;
import dev.narrows.executor.vector.FlatVector;
import dev.narrows.executor.vector.ListVector;
import dev.narrows.executor.vector.StructVector;
import dev.narrows.executor.vector.Vector;
import dev.narrows.executor.vector.VectorBuffer;

/** Reads arrays as lists, or objects as maps, which keep equal keys as Spark's do. */
final class CollectionReader implements ColumnReader {
  private final JsonScanner scanner = Documents.newScanner();
  private final ColumnReader valueReader;
  private final boolean isMap;
  private final boolean isField;
  private final Ranges keys;
  private final Ranges members;
  private final VectorBuffer buffer;

  CollectionReader(ColumnReader valueReader, boolean isMap, boolean isField, MemoryBudget memory) {
    this.valueReader = valueReader;
    this.isMap = isMap;
    this.isField = isField;
    keys = new Ranges(memory);
    members = new Ranges(memory);
    buffer = new VectorBuffer(memory);
  }

  @Override
  public FlatVector read(BytesVector values, int size) {
    int[] starts = buffer.starts(size);
    int[] lengths = buffer.lengths(size);
    boolean[] nulls = buffer.nulls(size);
    TextWriter keyTexts = new TextWriter(buffer.child(0), 0);
    keys.clear();
    members.clear();
    for (int row = 0; row < size; row++) {
      starts[row] = members.size();
      nulls[row] =
          values.isNull(row)
              || (ColumnReader.open(values, row, scanner).peek() != (isMap ? '{' : '[')
                  && ColumnReader.misfit(isField));
      if (!nulls[row]) {
        addMembers(keyTexts);
      }
      lengths[row] = members.size() - starts[row];
    }
    Vector elements = readMembers(values.data());
    if (isMap) {
      elements = new StructVector(new Vector[] {keys.in(keyTexts.data(), null), elements}, null);
    }
    return new ListVector(starts, lengths, elements, nulls);
  }

  private void addMembers(TextWriter keyTexts) {
    for (boolean more = scanner.enter(); more; more = scanner.advance(isMap)) {
      if (isMap) {
        int key = keyTexts.position();
        JsonOutput.unquote(scanner.data(), scanner.nameStart(), scanner.nameEnd(), keyTexts);
        keys.add(key, keyTexts.position());
      }
      int start = scanner.position();
      scanner.skipValue();
      members.add(start, scanner.position());
    }
  }

  private FlatVector readMembers(byte[] data) {
    boolean[] nulls = buffer.child(1).nulls(members.size());
    BytesVector found = members.in(data, nulls);
    for (int member = 0; member < members.size(); member++) {
      nulls[member] = data[found.starts()[member]] == 'n';
    }
    return valueReader.read(found, members.size());
  }
}
