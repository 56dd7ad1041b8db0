package dev.narrows.executor.function.spark.json;

import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.function.json.JsonScanner;
import dev.narrows.executor.function.loop.KernelContext;
import dev.narrows.executor.function.loop.Text;
import dev.narrows.executor.type.Type;
import dev.narrows.executor.type.Value;
import dev.narrows.executor.vector.BytesVector;
import dev.narrows.executor.vector.FlatVector;
import dev.narrows.executor.vector.StructVector;
import dev.narrows.executor.vector.Vector;
import dev.narrows.executor.vector.VectorBuffer;
import java.util.Arrays;
import java.util.Iterator;
import java.util.Objects;

/** Reads objects as structs. */
final class StructReader implements ColumnReader {
  private final JsonScanner scanner = Documents.newScanner();
  private final boolean isField;
  private final Text[] names;
  private final ColumnReader[] readers;
  private final VectorBuffer buffer;

  StructReader(Type.Struct type, boolean isField, Iterator<Value> given, KernelContext context) {
    this.isField = isField;
    names = new Text[type.fields().size()];
    readers = new ColumnReader[names.length];
    for (int field = 0; field < names.length; field++) {
      if (!(given.hasNext() && given.next() instanceof Value.OfBytes(byte[] name))) {
        throw new QueryException(ErrorCode.INVALID_PLAN, "A field of from_json has no name");
      }
      names[field] = Text.copyOf(name);
      readers[field] = ColumnReader.of(type.fields().get(field).type(), true, given, context);
    }
    buffer = new VectorBuffer(context.memory());
  }

  @Override
  public FlatVector read(BytesVector values, int size) {
    BytesVector[] members = new BytesVector[names.length];
    Arrays.setAll(members, field -> absent(values.data(), size, buffer.child(field)));
    boolean[] nulls = buffer.nulls(size);
    for (int row = 0; row < size; row++) {
      nulls[row] =
          values.isNull(row)
              || (ColumnReader.open(values, row, scanner).peek() != '{'
                  && ColumnReader.misfit(isField));
      if (!nulls[row]) {
        findMembers(members, row);
      }
    }
    Vector[] fields = new Vector[names.length];
    Arrays.setAll(fields, field -> readers[field].read(members[field], size));
    return new StructVector(fields, nulls);
  }

  private static BytesVector absent(byte[] data, int size, VectorBuffer buffer) {
    boolean[] nulls = buffer.nulls(size);
    Arrays.fill(nulls, 0, size, true);
    return new BytesVector(data, buffer.starts(size), buffer.lengths(size), nulls);
  }

  private void findMembers(BytesVector[] members, int row) {
    int expected = 0;
    for (boolean more = scanner.enter(); more; more = scanner.advance(true)) {
      int field = fieldOfName(expected);
      int start = scanner.position();
      boolean isNull = scanner.peek() == 'n';
      scanner.skipValue();
      if (field >= 0) {
        if (!members[field].isNull(row)) {
          throw QueryException.unsupported("A JSON object that has a field twice");
        }
        members[field].starts()[row] = start;
        members[field].lengths()[row] = scanner.position() - start;
        Objects.requireNonNull(members[field].nulls())[row] = isNull;
        expected = field + 1;
      }
    }
  }

  /** Members tend to come in the order of the fields. */
  private int fieldOfName(int expected) {
    for (int tried = 0; tried < names.length; tried++) {
      int field = expected + tried - (expected + tried < names.length ? 0 : names.length);
      if (scanner.hasName(names[field])) {
        return field;
      }
    }
    return -1;
  }
}
