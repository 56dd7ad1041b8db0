package dev.narrows.executor.input;

import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.format.arrow.BatchBuffers;
import dev.narrows.executor.vector.VectorBuffer;
import java.lang.foreign.MemorySegment;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.vector.compression.NoCompressionCodec;
import org.apache.arrow.vector.ipc.message.ArrowFieldNode;
import org.apache.arrow.vector.ipc.message.ArrowRecordBatch;

/** The buffers of a batch that a client has sent. */
final class ArrowBuffers implements BatchBuffers {
  private final Iterator<ArrowFieldNode> nodes;
  private final Iterator<ArrowBuf> buffers;
  private final Iterator<Long> dataBufferCounts;

  ArrowBuffers(ArrowRecordBatch batch) {
    if (batch.getBodyCompression().getCodec() != NoCompressionCodec.COMPRESSION_TYPE) {
      throw QueryException.unsupported("A compressed Arrow batch");
    }
    nodes = batch.getNodes().iterator();
    buffers = batch.getBuffers().iterator();
    dataBufferCounts =
        Objects.requireNonNullElse(batch.getVariadicBufferCounts(), List.<Long>of()).iterator();
  }

  static QueryException mismatch() {
    return new QueryException(
        ErrorCode.INVALID_REQUEST, "An Arrow batch does not hold the columns that were declared");
  }

  @Override
  public boolean nextColumn() {
    if (!nodes.hasNext()) {
      throw mismatch();
    }
    return nodes.next().getNullCount() != 0;
  }

  @Override
  public Buffer nextBuffer(VectorBuffer scratch) {
    if (!buffers.hasNext()) {
      throw mismatch();
    }
    return MemorySegment.ofBuffer(buffers.next().nioBuffer())::asSlice;
  }

  @Override
  public int nextDataBufferCount() {
    if (!dataBufferCounts.hasNext()) {
      throw mismatch();
    }
    return Math.toIntExact(dataBufferCounts.next());
  }

  void requireEnd() {
    if (nodes.hasNext() || buffers.hasNext()) {
      throw mismatch();
    }
  }
}
