package dev.narrows.cli;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.IntConsumer;
import org.apache.arrow.vector.BaseIntVector;
import org.apache.arrow.vector.BigIntVector;
import org.apache.arrow.vector.BitVector;
import org.apache.arrow.vector.DateDayVector;
import org.apache.arrow.vector.DecimalVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.Float4Vector;
import org.apache.arrow.vector.Float8Vector;
import org.apache.arrow.vector.TimeMicroVector;
import org.apache.arrow.vector.TimeMilliVector;
import org.apache.arrow.vector.TimeNanoVector;
import org.apache.arrow.vector.TimeSecVector;
import org.apache.arrow.vector.TimeStampSecTZVector;
import org.apache.arrow.vector.TimeStampSecVector;
import org.apache.arrow.vector.TimeStampVector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.complex.ListVector;
import org.apache.arrow.vector.complex.MapVector;
import org.apache.arrow.vector.complex.StructVector;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.io.api.RecordConsumer;

/** Gives rows to parquet-java, in the types that {@link ParquetTypes} chooses. */
record ParquetRecords(RecordConsumer out, List<String> names) {
  private static final int MILLISECONDS_PER_SECOND = 1000;

  void write(VectorSchemaRoot batch) {
    List<FieldVector> columns = batch.getFieldVectors();
    for (int row = 0; row < batch.getRowCount(); row++) {
      out.startMessage();
      for (int column = 0; column < columns.size(); column++) {
        field(names.get(column), column, columns.get(column), row);
      }
      out.endMessage();
    }
  }

  /** The library holds back the NULLs of groups. */
  void flush() {
    out.flush();
  }

  private void field(String name, int place, FieldVector column, int row) {
    if (!column.isNull(row)) {
      out.startField(name, place);
      value(column, row);
      out.endField(name, place);
    }
  }

  private void value(FieldVector column, int row) {
    switch (column) {
      case BigIntVector longs -> out.addLong(longs.get(row));
      case BaseIntVector integers -> out.addInteger((int) integers.getValueAsLong(row));
      case VarCharVector strings -> out.addBinary(Binary.fromConstantByteArray(strings.get(row)));
      case DecimalVector decimals -> decimal(decimals, row);
      case Float8Vector doubles -> out.addDouble(doubles.get(row));
      case Float4Vector floats -> out.addFloat(floats.get(row));
      case DateDayVector dates -> out.addInteger(dates.get(row));
      case BitVector booleans -> out.addBoolean(booleans.get(row) != 0);
      case TimeStampSecVector _, TimeStampSecTZVector _ ->
          out.addLong(
              Math.multiplyExact(((TimeStampVector) column).get(row), MILLISECONDS_PER_SECOND));
      case TimeStampVector timestamps -> out.addLong(timestamps.get(row));
      case TimeSecVector times -> out.addInteger(times.get(row) * MILLISECONDS_PER_SECOND);
      case TimeMilliVector times -> out.addInteger(times.get(row));
      case TimeMicroVector times -> out.addLong(times.get(row));
      case TimeNanoVector times -> out.addLong(times.get(row));
      case MapVector maps ->
          repeated("key_value", maps, row, entry -> members(maps.getDataVector(), entry));
      case ListVector lists ->
          repeated(
              "list", lists, row, element -> field("element", 0, lists.getDataVector(), element));
      case StructVector structs -> {
        out.startGroup();
        members(structs, row);
        out.endGroup();
      }
      default -> out.addBinary(Binary.fromConstantByteArray((byte[]) column.getObject(row)));
    }
  }

  private void decimal(DecimalVector decimals, int row) {
    long place = (long) row * DecimalVector.TYPE_WIDTH;
    long low = decimals.getDataBuffer().getLong(place);
    if (decimals.getPrecision() <= ParquetTypes.LONG_DIGITS) {
      out.addLong(low);
      return;
    }
    long high = decimals.getDataBuffer().getLong(place + Long.BYTES);
    ByteBuffer bigEndian = ByteBuffer.allocate(DecimalVector.TYPE_WIDTH).putLong(high).putLong(low);
    out.addBinary(Binary.fromConstantByteArray(bigEndian.array()));
  }

  private void members(FieldVector structs, int row) {
    List<FieldVector> members = structs.getChildrenFromFields();
    for (int place = 0; place < members.size(); place++) {
      field(members.get(place).getName(), place, members.get(place), row);
    }
  }

  private void repeated(String name, ListVector lists, int row, IntConsumer contents) {
    out.startGroup();
    if (lists.getElementEndIndex(row) > lists.getElementStartIndex(row)) {
      out.startField(name, 0);
      ValueText.elements(lists, row)
          .forEach(
              element -> {
                out.startGroup();
                contents.accept(element);
                out.endGroup();
              });
      out.endField(name, 0);
    }
    out.endGroup();
  }
}
