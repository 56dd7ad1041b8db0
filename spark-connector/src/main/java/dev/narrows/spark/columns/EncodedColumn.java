package dev.narrows.spark.columns;

import org.apache.arrow.flatbuf.Buffer;
import org.apache.arrow.flatbuf.FieldNode;
import org.apache.arrow.flatbuf.RecordBatch;

/** Where a column and its children lie in a batch, so that they can be copied without decoding. */
@SuppressWarnings("ArrayRecordComponent") // It is only passed on, and never compared.
record EncodedColumn(byte[] batch, int firstNode, int endNode, int firstBuffer, int endBuffer) {
  void addTo(BatchAssembler assembler) {
    RecordBatch header = IpcMessages.recordBatch(batch);
    int bodyStart = IpcMessages.bodyStart(batch);
    for (int index = firstNode; index < endNode; index++) {
      FieldNode node = header.nodes(index);
      assembler.addColumn(Math.toIntExact(node.length()), Math.toIntExact(node.nullCount()));
    }
    for (int index = firstBuffer; index < endBuffer; index++) {
      Buffer buffer = header.buffers(index);
      int start = Math.toIntExact(bodyStart + buffer.offset());
      assembler.addBuffer(
          (target, offset, length) -> System.arraycopy(batch, start, target, offset, length),
          Math.toIntExact(buffer.length()));
    }
  }
}
