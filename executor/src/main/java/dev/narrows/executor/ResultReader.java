package dev.narrows.executor;

import java.io.IOException;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.VectorUnloader;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.ipc.message.ArrowRecordBatch;
import org.apache.arrow.vector.types.pojo.Schema;

/** A query's result as Arrow's own kind of reader. No buffer is copied. */
final class ResultReader extends ArrowReader {
  private final QueryResult result;
  private final Runnable afterClosing;
  private long bytesRead;

  ResultReader(QueryResult result, Runnable afterClosing, BufferAllocator allocator) {
    super(allocator);
    this.result = result;
    this.afterClosing = afterClosing;
  }

  @Override
  public boolean loadNextBatch() throws IOException {
    prepareLoadNextBatch();
    if (!result.next()) {
      return false;
    }
    ArrowRecordBatch batch = new VectorUnloader(result.batch()).getRecordBatch();
    bytesRead += batch.computeBodyLength();
    loadRecordBatch(batch);
    return true;
  }

  @Override
  public long bytesRead() {
    return bytesRead;
  }

  @Override
  protected Schema readSchema() {
    return result.batch().getSchema();
  }

  @Override
  protected void closeReadSource() {
    result.close();
    afterClosing.run();
  }
}
