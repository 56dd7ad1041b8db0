package dev.narrows.spark.columns;

import com.google.flatbuffers.FlatBufferBuilder;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.flatbuf.Buffer;
import org.apache.arrow.flatbuf.FieldNode;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.flatbuf.MetadataVersion;
import org.apache.arrow.flatbuf.RecordBatch;

/** Puts the buffers of columns, each before its children's, together as one record batch. */
final class BatchAssembler {
  /** The bytes of one buffer. */
  interface Source {
    /** Copies the first bytes into a target that is still zero. */
    void moveTo(byte[] target, int offset, int length);
  }

  private record Node(int rows, int nulls) {}

  private record Part(Source source, int start, int length) {}

  private final List<Node> nodes = new ArrayList<>();
  private final List<Part> parts = new ArrayList<>();
  private int bodyBytes;

  void addColumn(int rows, int nulls) {
    nodes.add(new Node(rows, nulls));
  }

  /** The source must not be written before {@link #assemble}. */
  void addBuffer(Source source, int length) {
    parts.add(new Part(source, bodyBytes, length));
    bodyBytes = BatchTooLarge.check((long) bodyBytes + IpcMessages.aligned(length));
  }

  byte[] assemble(int rows) {
    byte[] message = IpcMessages.withRoomForBody(header(rows), bodyBytes);
    int body = message.length - bodyBytes;
    for (Part part : parts) {
      part.source().moveTo(message, body + part.start(), part.length());
    }
    return message;
  }

  /** FlatBuffers are built from the back. */
  private byte[] header(int rows) {
    FlatBufferBuilder builder = new FlatBufferBuilder();
    RecordBatch.startNodesVector(builder, nodes.size());
    for (int index = nodes.size() - 1; index >= 0; index--) {
      FieldNode.createFieldNode(builder, nodes.get(index).rows(), nodes.get(index).nulls());
    }
    int nodeList = builder.endVector();
    RecordBatch.startBuffersVector(builder, parts.size());
    for (int index = parts.size() - 1; index >= 0; index--) {
      Buffer.createBuffer(builder, parts.get(index).start(), parts.get(index).length());
    }
    int bufferList = builder.endVector();
    RecordBatch.startRecordBatch(builder);
    RecordBatch.addLength(builder, rows);
    RecordBatch.addNodes(builder, nodeList);
    RecordBatch.addBuffers(builder, bufferList);
    int batch = RecordBatch.endRecordBatch(builder);
    builder.finish(
        Message.createMessage(
            builder, MetadataVersion.V5, MessageHeader.RecordBatch, batch, bodyBytes, 0));
    return builder.sizedByteArray();
  }
}
