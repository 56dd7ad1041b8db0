package dev.narrows.server;

import com.google.protobuf.InvalidProtocolBufferException;
import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import dev.narrows.extensions.proto.ExchangeRequest;
import java.io.IOException;
import java.util.function.Consumer;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.flight.FlightStream;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.vector.ipc.message.ArrowRecordBatch;
import org.apache.arrow.vector.ipc.message.MessageSerializer;
import org.jspecify.annotations.Nullable;

/** The client's side of an {@link Exchange}. Only a few messages arrive ahead of being read. */
final class Upload implements AutoCloseable {
  /** An IPC message begins with a marker and the length of its header. */
  private static final int PREFIX_BYTES = 2 * Integer.BYTES;

  private final FlightStream stream;

  Upload(FlightStream stream) {
    this.stream = stream;
  }

  ExchangeRequest request() {
    try {
      return ExchangeRequest.parseFrom(next().nioBuffer());
    } catch (InvalidProtocolBufferException failure) {
      throw invalid("An exchange must begin with an ExchangeRequest", failure);
    }
  }

  /** Reads up to the end of one input. A batch is valid only during the action. */
  void forEachBatch(Consumer<ArrowRecordBatch> action) {
    while (true) {
      try (ArrowRecordBatch batch = parse(next())) {
        if (batch == null) {
          return;
        }
        action.accept(batch);
      }
    }
  }

  @Override
  public void close() {
    UploadGuard.release();
  }

  private ArrowBuf next() {
    if (!stream.next() || stream.getLatestMetadata() == null) {
      throw new QueryException(
          ErrorCode.INVALID_REQUEST,
          "An exchange needs a request, and then all its inputs to their ends, as app_metadata");
    }
    return stream.getLatestMetadata();
  }

  /** Null for the end-of-stream marker. */
  private static @Nullable ArrowRecordBatch parse(ArrowBuf message) {
    try {
      if (message.getInt(0) != MessageSerializer.IPC_CONTINUATION_TOKEN) {
        throw new IOException("It lacks IPC's marker");
      }
      int headerBytes = message.getInt(Integer.BYTES);
      if (headerBytes == 0) {
        return null;
      }
      Message header = Message.getRootAsMessage(message.nioBuffer(PREFIX_BYTES, headerBytes));
      if (header.headerType() != MessageHeader.RecordBatch) {
        throw new IOException("It is another kind of IPC message");
      }
      ArrowBuf body = message.slice((long) PREFIX_BYTES + headerBytes, header.bodyLength());
      // The serializer releases the body, whose one reference is the stream's.
      body.getReferenceManager().retain();
      return MessageSerializer.deserializeRecordBatch(header, body);
    } catch (IOException | IndexOutOfBoundsException | IllegalArgumentException failure) {
      throw invalid("A message of an input is no Arrow record batch", failure);
    }
  }

  private static QueryException invalid(String message, Exception cause) {
    return new QueryException(
        ErrorCode.INVALID_REQUEST, message + ": " + cause.getMessage(), cause);
  }
}
