package dev.narrows.server;

import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import java.lang.reflect.Method;
import org.apache.arrow.flatbuf.DictionaryBatch;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.flatbuf.RecordBatch;
import org.apache.arrow.util.AutoCloseables;
import org.apache.arrow.vector.ipc.message.MessageMetadataResult;
import org.apache.arrow.vector.ipc.message.MessageSerializer;
import org.jspecify.annotations.Nullable;

/** Looks at a message of an upload before Arrow does. Its class is not public. */
final class UploadedMessages {
  private static final Method HEADER = method("asSchemaMessage");
  private static final Method DESCRIPTOR = method("getDescriptor");

  private UploadedMessages() {}

  static QueryException noDescriptor() {
    return new QueryException(ErrorCode.INVALID_REQUEST, "An upload must begin with a descriptor");
  }

  static void check(Object message, boolean isFirst) {
    if (isFirst && call(DESCRIPTOR, message) == null) {
      throw noDescriptor();
    }
    if (!(call(HEADER, message) instanceof MessageMetadataResult metadata)) {
      return;
    }
    Message header = metadata.getMessage();
    switch (header.headerType()) {
      case MessageHeader.Schema -> checkSchema(header);
      case MessageHeader.RecordBatch -> checkBatch((RecordBatch) header.header(new RecordBatch()));
      case MessageHeader.DictionaryBatch -> {
        DictionaryBatch entries = (DictionaryBatch) header.header(new DictionaryBatch());
        if (entries.isDelta()) {
          // Arrow would put it in the place of the entries that it should add to.
          throw QueryException.unsupported("An upload with dictionary deltas");
        }
        checkBatch(entries.data());
      }
      default -> {}
    }
  }

  static void discard(Object message) {
    AutoCloseables.closeNoChecked((AutoCloseable) message);
  }

  private static void checkBatch(RecordBatch batch) {
    if (batch.compression() != null) {
      throw QueryException.unsupported("An upload of compressed batches");
    }
  }

  /** Arrow would tell the client only that the call has failed. */
  private static void checkSchema(Message header) {
    try {
      MessageSerializer.deserializeSchema(header);
    } catch (IllegalArgumentException | UnsupportedOperationException refusal) {
      throw new QueryException(
          ErrorCode.UNSUPPORTED,
          "A type of the upload cannot be read: " + refusal.getMessage(),
          refusal);
    }
  }

  private static @Nullable Object call(Method getter, Object message) {
    try {
      return getter.invoke(message);
    } catch (ReflectiveOperationException failure) {
      throw new LinkageError("Arrow's messages have changed", failure);
    }
  }

  private static Method method(String name) {
    try {
      Method method = Class.forName("org.apache.arrow.flight.ArrowMessage").getMethod(name);
      method.setAccessible(true);
      return method;
    } catch (ReflectiveOperationException failure) {
      throw new LinkageError("Arrow's messages have changed", failure);
    }
  }
}
