package dev.narrows.spark.columns;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.flatbuf.RecordBatch;

/** Arrow's encapsulated messages: a marker, the length of a header, the header and a body. */
public final class IpcMessages {
  private static final int MARKER = -1;
  private static final int PREFIX_BYTES = 2 * Integer.BYTES;

  private IpcMessages() {}

  /** A message whose body, which is its last bytes, is still to be filled in. */
  public static byte[] withRoomForBody(byte[] header, int bodyBytes) {
    int headerBytes = aligned(header.length);
    byte[] message = new byte[Math.addExact(PREFIX_BYTES + headerBytes, bodyBytes)];
    wrap(message).putInt(MARKER).putInt(headerBytes).put(header);
    return message;
  }

  public static byte[] endOfStream() {
    return withRoomForBody(new byte[0], 0);
  }

  public static boolean isRecordBatch(byte[] message) {
    return header(message).headerType() == MessageHeader.RecordBatch;
  }

  static RecordBatch recordBatch(byte[] message) {
    return (RecordBatch) header(message).header(new RecordBatch());
  }

  static int bodyStart(byte[] message) {
    return PREFIX_BYTES + wrap(message).getInt(Integer.BYTES);
  }

  /** A header and every buffer end at a multiple of eight bytes. */
  static int aligned(int bytes) {
    return Math.addExact(bytes, Long.BYTES - 1) & -Long.BYTES;
  }

  private static Message header(byte[] message) {
    return Message.getRootAsMessage(wrap(message).position(PREFIX_BYTES));
  }

  private static ByteBuffer wrap(byte[] message) {
    return ByteBuffer.wrap(message).order(ByteOrder.LITTLE_ENDIAN);
  }
}
