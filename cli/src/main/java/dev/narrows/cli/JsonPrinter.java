package dev.narrows.cli;

import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.io.SerializedString;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.apache.arrow.vector.BaseIntVector;
import org.apache.arrow.vector.BitVector;
import org.apache.arrow.vector.DecimalVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.Float4Vector;
import org.apache.arrow.vector.Float8Vector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.complex.ListVector;
import org.apache.arrow.vector.complex.MapVector;
import org.apache.arrow.vector.complex.StructVector;

/** Prints JSON Lines. What JSON has no type for is a string, as in the other formats of text. */
final class JsonPrinter implements ResultPrinter {
  private final JsonGenerator out;

  JsonPrinter(OutputStream out) throws IOException {
    this.out =
        new JsonFactoryBuilder()
            .rootValueSeparator("")
            .enable(JsonWriteFeature.COMBINE_UNICODE_SURROGATES_IN_UTF8)
            .build()
            .createGenerator(out);
  }

  @Override
  public void print(VectorSchemaRoot batch, BooleanSupplier next) throws IOException {
    List<SerializedString> names =
        UniqueNames.of(batch).stream().map(SerializedString::new).toList();
    while (next.getAsBoolean()) {
      List<FieldVector> columns = batch.getFieldVectors();
      for (int row = 0; row < batch.getRowCount(); row++) {
        out.writeStartObject();
        for (int column = 0; column < names.size(); column++) {
          out.writeFieldName(names.get(column));
          write(columns.get(column), row);
        }
        out.writeEndObject();
        out.writeRaw('\n');
      }
      out.flush();
    }
  }

  private void write(FieldVector column, int row) throws IOException {
    if (column.isNull(row)) {
      out.writeNull();
      return;
    }
    switch (column) {
      case BitVector booleans -> out.writeBoolean(booleans.get(row) != 0);
      case BaseIntVector integers -> out.writeNumber(integers.getValueAsLong(row));
      case Float4Vector floats -> out.writeNumber(floats.get(row));
      case Float8Vector doubles -> out.writeNumber(doubles.get(row));
      case DecimalVector decimals -> out.writeNumber(ValueText.of(decimals, row));
      case MapVector maps -> writeMap(maps, row);
      case ListVector lists -> {
        out.writeStartArray();
        for (int element : ValueText.elements(lists, row).toArray()) {
          write(lists.getDataVector(), element);
        }
        out.writeEndArray();
      }
      case StructVector structs -> {
        out.writeStartObject();
        for (FieldVector field : structs.getChildrenFromFields()) {
          out.writeFieldName(field.getName());
          write(field, row);
        }
        out.writeEndObject();
      }
      default -> out.writeString(ValueText.of(column, row));
    }
  }

  private void writeMap(MapVector maps, int row) throws IOException {
    List<FieldVector> parts = maps.getDataVector().getChildrenFromFields();
    out.writeStartObject();
    for (int entry : ValueText.elements(maps, row).toArray()) {
      out.writeFieldName(ValueText.of(parts.getFirst(), entry));
      write(parts.getLast(), entry);
    }
    out.writeEndObject();
  }
}
