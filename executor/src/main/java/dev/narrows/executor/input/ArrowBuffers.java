package dev.narrows.executor.input;

import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import java.lang.foreign.MemorySegment;
import java.util.Iterator;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.vector.compression.NoCompressionCodec;
import org.apache.arrow.vector.ipc.message.ArrowFieldNode;
import org.apache.arrow.vector.ipc.message.ArrowRecordBatch;
import org.jspecify.annotations.Nullable;

/** Hands out a record batch's columns and buffers in their order: each before its children's. */
final class ArrowBuffers {
  private final Iterator<ArrowFieldNode> nodes;
  private final Iterator<ArrowBuf> buffers;

  ArrowBuffers(ArrowRecordBatch batch) {
    if (batch.getBodyCompression().getCodec() != NoCompressionCodec.COMPRESSION_TYPE) {
      throw QueryException.unsupported("A compressed Arrow batch");
    }
    nodes = batch.getNodes().iterator();
    buffers = batch.getBuffers().iterator();
  }

  static QueryException mismatch() {
    return new QueryException(
        ErrorCode.INVALID_REQUEST, "An Arrow batch does not hold the columns that were declared");
  }

  /** The next column's bits of validity, or null if it has no NULL. */
  @Nullable MemorySegment nextColumn() {
    if (!nodes.hasNext()) {
      throw mismatch();
    }
    MemorySegment validity = next();
    return nodes.next().getNullCount() == 0 ? null : validity;
  }

  /** A segment checks its bounds, so no batch makes us read beyond it. */
  MemorySegment next() {
    if (!buffers.hasNext()) {
      throw mismatch();
    }
    return MemorySegment.ofBuffer(buffers.next().nioBuffer());
  }

  void requireEnd() {
    if (nodes.hasNext() || buffers.hasNext()) {
      throw mismatch();
    }
  }
}
