package dev.narrows.spark.client;

import com.google.protobuf.CodedInputStream;
import com.google.protobuf.WireFormat;
import dev.narrows.spark.columns.EncodedBatches;
import dev.narrows.spark.columns.IpcMessages;
import io.grpc.MethodDescriptor;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import org.apache.arrow.flight.impl.Flight.FlightData;
import org.jspecify.annotations.Nullable;

/**
 * A message from the server.
 *
 * @param batch a record batch, as {@link EncodedBatches} reads it
 */
@SuppressWarnings("ArrayRecordComponent") // It is only passed on, and never compared.
record Reply(byte @Nullable [] batch, byte @Nullable [] metadata) {
  /** Reads a FlightData with one copy of its body, where protobuf's parser would make two. */
  static final class Parser implements MethodDescriptor.Marshaller<Reply> {
    @Override
    public Reply parse(InputStream stream) {
      try {
        return read(new DataInputStream(stream));
      } catch (IOException failure) {
        throw new UncheckedIOException(failure);
      }
    }

    @Override
    public InputStream stream(Reply reply) {
      throw new UnsupportedOperationException("Only a server sends replies");
    }

    /** Every field is a length and bytes, and the header comes before the body. */
    private static Reply read(DataInputStream stream) throws IOException {
      byte[] header = {};
      byte[] message = null;
      byte[] metadata = null;
      for (int first = stream.read(); first >= 0; first = stream.read()) {
        int field = WireFormat.getTagFieldNumber(CodedInputStream.readRawVarint32(first, stream));
        int length = CodedInputStream.readRawVarint32(stream.readUnsignedByte(), stream);
        switch (field) {
          case FlightData.DATA_HEADER_FIELD_NUMBER -> header = stream.readNBytes(length);
          case FlightData.APP_METADATA_FIELD_NUMBER -> metadata = stream.readNBytes(length);
          case FlightData.DATA_BODY_FIELD_NUMBER -> {
            message = IpcMessages.withRoomForBody(header, length);
            stream.readFully(message, message.length - length, length);
          }
          default -> stream.skipNBytes(length);
        }
      }
      if (header.length == 0) {
        return new Reply(null, metadata);
      }
      byte[] whole = message != null ? message : IpcMessages.withRoomForBody(header, 0);
      return new Reply(IpcMessages.isRecordBatch(whole) ? whole : null, metadata);
    }
  }
}
