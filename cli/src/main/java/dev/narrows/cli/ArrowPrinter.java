package dev.narrows.cli;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.WritableByteChannel;
import java.util.function.BooleanSupplier;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowFileWriter;
import org.apache.arrow.vector.ipc.ArrowStreamWriter;
import org.apache.arrow.vector.ipc.ArrowWriter;

/** Writes Arrow's IPC format, as a stream or as a file with a footer. */
record ArrowPrinter(OutputStream out, boolean isStream) implements ResultPrinter {
  @Override
  public void print(VectorSchemaRoot batch, BooleanSupplier next) throws IOException {
    WritableByteChannel channel = Channels.newChannel(out);
    // It is not closed, since that would end the rows of a failed query as if they were all.
    ArrowWriter writer =
        isStream
            ? new ArrowStreamWriter(batch, null, channel)
            : new ArrowFileWriter(batch, null, channel);
    while (next.getAsBoolean()) {
      writer.writeBatch();
    }
    writer.end();
  }
}
