package dev.narrows.executor.format.arrow;

import dev.narrows.executor.error.Cancellation;
import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.format.ByteSource;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.arrow.flatbuf.DictionaryBatch;
import org.apache.arrow.flatbuf.Endianness;
import org.apache.arrow.flatbuf.Footer;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.flatbuf.RecordBatch;
import org.apache.arrow.vector.ipc.message.MessageSerializer;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;
import org.jspecify.annotations.Nullable;

/** Reads the headers of a file's messages. */
final class Messages {
  private static final int MOST_HEADER_BYTES = 256 << 20;

  private final ByteSource file;
  private final List<StoredBatch> batches = new ArrayList<>();
  private @Nullable Schema schema;
  private Map<Long, List<StoredBatch>> dictionaries = Map.of();

  Messages(ByteSource file) {
    this.file = file;
  }

  List<Field> columns() throws IOException {
    if (schema == null) {
      throw new IOException("it has no Arrow schema");
    }
    return schema.getFields();
  }

  List<StoredBatch> batches() {
    return batches;
  }

  /** The footer's length comes before the magic number that ends the file. */
  void readByFooter(long magicStart, byte[] magic) throws IOException {
    if (!Arrays.equals(file.read(magicStart, magic.length), magic)) {
      throw new IOException("it does not end as an Arrow file does, so it may be incomplete");
    }
    long end = magicStart - Integer.BYTES;
    int length = bytes(end, Integer.BYTES).getInt();
    Footer footer = Footer.getRootAsFooter(bytes(end - length, length));
    setSchema(footer.schema());
    for (int index = 0; index < footer.dictionariesLength(); index++) {
      readMessage(footer.dictionaries(index).offset());
    }
    for (int index = 0; index < footer.recordBatchesLength(); index++) {
      readMessage(footer.recordBatches(index).offset());
    }
  }

  void readStream() throws IOException {
    long position = 0;
    while (position < file.size()) {
      position = readMessage(position);
    }
  }

  /** Gives the position of the next. */
  private long readMessage(long position) throws IOException {
    Cancellation.check();
    long start = position + Integer.BYTES;
    int length = bytes(position, Integer.BYTES).getInt();
    if (length == MessageSerializer.IPC_CONTINUATION_TOKEN) {
      length = bytes(start, Integer.BYTES).getInt();
      start += Integer.BYTES;
    }
    if (length == 0) {
      // Some writers put several streams in one file, and then the next has to be read too.
      return start;
    }
    Message message = Message.getRootAsMessage(bytes(start, length));
    file.keep(length);
    long body = start + length;
    requireWithin(body, message.bodyLength());
    switch (message.headerType()) {
      case MessageHeader.Schema ->
          setSchema(
              (org.apache.arrow.flatbuf.Schema)
                  message.header(new org.apache.arrow.flatbuf.Schema()));
      case MessageHeader.RecordBatch ->
          batches.add(batch((RecordBatch) message.header(new RecordBatch()), body, message));
      case MessageHeader.DictionaryBatch -> {
        DictionaryBatch entries = (DictionaryBatch) message.header(new DictionaryBatch());
        addEntries(entries, batch(entries.data(), body, message));
      }
      default -> throw QueryException.unsupported("An Arrow tensor");
    }
    return body + message.bodyLength();
  }

  private void setSchema(org.apache.arrow.flatbuf.Schema stored) throws IOException {
    if (stored.endianness() != Endianness.Little) {
      throw QueryException.unsupported("Big-endian Arrow");
    }
    Schema read;
    try {
      read = Schema.convertSchema(stored);
    } catch (IllegalArgumentException | UnsupportedOperationException refusal) {
      throw new QueryException(
          ErrorCode.UNSUPPORTED,
          "Arrow's library refuses its schema: " + refusal.getMessage(),
          refusal);
    }
    if (schema != null && !schema.getFields().equals(read.getFields())) {
      throw new IOException("it has several streams with different columns");
    }
    schema = read;
  }

  private StoredBatch batch(RecordBatch header, long body, Message message) throws IOException {
    if (header.length() < 0 || header.length() > Integer.MAX_VALUE) {
      throw new IOException("a batch claims to have " + header.length() + " rows");
    }
    return new StoredBatch(header, body, message.bodyLength(), dictionaries);
  }

  private void addEntries(DictionaryBatch header, StoredBatch entries) {
    List<StoredBatch> earlier =
        header.isDelta() ? dictionaries.getOrDefault(header.id(), List.of()) : List.of();
    dictionaries = new HashMap<>(dictionaries);
    dictionaries.put(header.id(), Stream.concat(earlier.stream(), Stream.of(entries)).toList());
  }

  private ByteBuffer bytes(long position, int length) throws IOException {
    requireWithin(position, length);
    if (length > MOST_HEADER_BYTES) {
      throw new QueryException(ErrorCode.LIMIT_EXCEEDED, "A header is past the limit of 256 MB");
    }
    return ByteBuffer.wrap(file.read(position, length)).order(ByteOrder.LITTLE_ENDIAN);
  }

  private void requireWithin(long position, long length) throws IOException {
    if (position < 0 || length < 0 || length > file.size() - position) {
      throw new IOException("it ends within a message, so it is incomplete or is not Arrow");
    }
  }
}
