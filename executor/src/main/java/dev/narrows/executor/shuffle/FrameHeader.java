package dev.narrows.executor.shuffle;

import dev.narrows.extensions.ShuffleFrames;
import java.nio.ByteBuffer;
import java.util.Optional;
import java.util.zip.CRC32C;

/**
 * What precedes each serialized page. It begins with a marker, and ends with a checksum of the rest
 * of it, so that no damaged length is acted on.
 *
 * @param plainBytes the size of the page before it was compressed
 * @param checksum that of the stored bytes
 */
@SuppressWarnings("EnumOrdinal") // Only this build reads a frame.
record FrameHeader(Codec codec, int rows, int storedBytes, int plainBytes, int checksum) {
  static final int BYTES = 7 * Integer.BYTES;
  private static final int CHECKED_BYTES = BYTES - Integer.BYTES;
  private static final Codec[] CODECS = Codec.values();

  /** Empty if the bytes are no header. */
  static Optional<FrameHeader> parse(byte[] bytes) {
    ByteBuffer fields = ByteBuffer.wrap(bytes);
    if (fields.getInt() != ShuffleFrames.MARKER
        || fields.getInt(CHECKED_BYTES) != checksum(bytes, 0, CHECKED_BYTES)) {
      return Optional.empty();
    }
    return Optional.of(
        new FrameHeader(
            CODECS[fields.getInt()],
            fields.getInt(),
            fields.getInt(),
            fields.getInt(),
            fields.getInt()));
  }

  static int checksum(byte[] bytes, int from, int length) {
    CRC32C checksum = new CRC32C();
    checksum.update(bytes, from, length);
    return (int) checksum.getValue();
  }

  void writeTo(byte[] frame) {
    ByteBuffer.wrap(frame)
        .putInt(ShuffleFrames.MARKER)
        .putInt(codec.ordinal())
        .putInt(rows)
        .putInt(storedBytes)
        .putInt(plainBytes)
        .putInt(checksum)
        .putInt(checksum(frame, 0, CHECKED_BYTES));
  }
}
