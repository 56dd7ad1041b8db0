package dev.narrows.cli;

import java.io.IOException;
import java.io.Writer;
import java.util.function.BooleanSupplier;
import org.apache.arrow.vector.VectorSchemaRoot;

/** Prints the result of EXPLAIN, whose rows are the lines of one text. */
record PlanPrinter(Writer out) implements ResultPrinter {
  @Override
  public void print(VectorSchemaRoot batch, BooleanSupplier next) throws IOException {
    while (next.getAsBoolean()) {
      for (int row = 0; row < batch.getRowCount(); row++) {
        out.write(ShownText.values(batch, row).getFirst() + "\n");
      }
    }
    out.flush();
  }
}
