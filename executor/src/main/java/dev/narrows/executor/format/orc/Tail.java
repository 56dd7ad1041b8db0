package dev.narrows.executor.format.orc;

import com.google.common.base.Preconditions;
import com.google.protobuf.CodedInputStream;
import com.google.protobuf.InvalidProtocolBufferException;
import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.format.ByteSource;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Objects;
import org.apache.orc.CompressionCodec;
import org.apache.orc.CompressionKind;
import org.apache.orc.OrcProto;
import org.apache.orc.impl.BufferChunk;
import org.apache.orc.impl.InStream;
import org.apache.orc.impl.OrcTail;
import org.apache.orc.impl.ReaderImpl;
import org.apache.orc.impl.WriterImpl;

/** The end of a file: its footer, and the statistics of its stripes if it has them. */
record Tail(OrcTail footer, List<OrcProto.StripeStatistics> statistics) {
  private static final int MOST_BYTES = 256 << 20;

  static Tail read(ByteSource file) throws IOException {
    if (!file.startsWith(OrcFormat.MAGIC)) {
      throw new IOException("it does not start as an ORC file does");
    }
    try {
      return parse(file);
    } catch (InvalidProtocolBufferException
        | IllegalArgumentException
        | IndexOutOfBoundsException failure) {
      throw new IOException("its ORC footer is damaged, so it may be incomplete", failure);
    }
  }

  /** Each has a codec of its own, which is not to be shared among threads. */
  static InStream.StreamOptions newCompression(OrcProto.PostScript script) {
    CompressionCodec codec =
        WriterImpl.createCodec(CompressionKind.valueOf(script.getCompression().name()));
    return InStream.options()
        .withCodec(codec)
        .withBufferSize(ReaderImpl.getCompressionBlockSize(script));
  }

  static CodedInputStream section(
      ByteSource file, long start, long length, InStream.StreamOptions compression)
      throws IOException {
    Objects.checkFromIndexSize(start, length, file.size());
    if (length > MOST_BYTES) {
      throw new QueryException(ErrorCode.LIMIT_EXCEEDED, "A footer is past the limit of 256 MB");
    }
    BufferChunk bytes = new BufferChunk(ByteBuffer.wrap(file.read(start, (int) length)), 0);
    return InStream.createCodedInputStream(
        InStream.create("footer", bytes, 0, length, compression));
  }

  private static Tail parse(ByteSource file) throws IOException {
    int scriptLength = Byte.toUnsignedInt(file.read(file.size() - 1, 1)[0]);
    long scriptStart = file.size() - 1 - scriptLength;
    OrcProto.PostScript script =
        OrcProto.PostScript.parseFrom(section(file, scriptStart, scriptLength, InStream.options()));
    Preconditions.checkArgument(script.getFooterLength() > 0);
    InStream.StreamOptions compression = newCompression(script);
    long footerStart = scriptStart - script.getFooterLength();
    OrcProto.Footer footer =
        OrcProto.Footer.parseFrom(
            section(file, footerStart, script.getFooterLength(), compression));
    if (footer.hasEncryption()) {
      throw QueryException.unsupported("ORC encryption");
    }
    long length = script.getMetadataLength();
    OrcProto.Metadata metadata =
        OrcProto.Metadata.parseFrom(section(file, footerStart - length, length, compression));
    OrcProto.FileTail tail =
        OrcProto.FileTail.newBuilder()
            .setPostscript(script)
            .setPostscriptLength(scriptLength)
            .setFooter(footer)
            .setFileLength(file.size())
            .build();
    return new Tail(new OrcTail(tail, ByteBuffer.allocate(0)), metadata.getStripeStatsList());
  }
}
