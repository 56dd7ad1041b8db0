package dev.narrows.executor.format.text;

import com.github.luben.zstd.ZstdInputStream;
import com.google.common.io.CharSource;
import dev.narrows.executor.format.ByteSource;
import dev.narrows.executor.format.SourceStream;
import dev.narrows.executor.plan.FileOptions;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;

/** How a file's bytes become UTF-8. Positions in text count the bytes of that. */
public record TextFile(Compression compression, Charset encoding) {
  public static final String ENCODING = "encoding";

  private static final int BUFFER_BYTES = 64 << 10;
  private static final byte[] GZIP_MAGIC = HexFormat.of().parseHex("1f8b");
  private static final byte[] ZSTD_MAGIC = HexFormat.of().parseHex("28b52ffd");
  private static final byte[] ZSTD_SKIPPED_FRAME = HexFormat.of().parseHex("502a4d18");
  private static final byte[] BYTE_ORDER_MARK = HexFormat.of().parseHex("efbbbf");

  /** It is told by the first bytes, whatever the file's name says. */
  public enum Compression {
    NONE,
    GZIP,
    ZSTD
  }

  public static TextFile of(ByteSource file, FileOptions options) throws IOException {
    Compression compression = Compression.NONE;
    if (file.startsWith(GZIP_MAGIC)) {
      compression = Compression.GZIP;
    } else if (file.startsWith(ZSTD_MAGIC) || file.startsWith(ZSTD_SKIPPED_FRAME)) {
      compression = Compression.ZSTD;
    }
    try {
      String name = options.get(ENCODING).orElse("utf-8");
      return new TextFile(compression, Charset.forName(name.replaceFirst("(?i)latin-1", "latin1")));
    } catch (IllegalArgumentException _) {
      throw options.invalidValue(ENCODING, "the name of a character set, such as 'windows-1252'");
    }
  }

  /** The endings with those of their compressed forms. */
  public static List<String> withCompressed(String... extensions) {
    return Stream.of(extensions)
        .flatMap(own -> Stream.of("", ".gz", ".gzip", ".zst", ".zstd").map(own::concat))
        .toList();
  }

  /** Where the text proper starts. */
  public static int afterByteOrderMark(byte[] head) {
    int length = BYTE_ORDER_MARK.length;
    return Arrays.equals(Arrays.copyOf(head, length), BYTE_ORDER_MARK) ? length : 0;
  }

  /** The first bytes of the text, up to so many. */
  public byte[] head(ByteSource file, int most) throws IOException {
    try (InputStream text = open(new SourceStream(file))) {
      return text.readNBytes(most);
    }
  }

  /** Whether a position in the text is one in the file. */
  boolean isSeekable() {
    return compression == Compression.NONE && encoding.equals(StandardCharsets.UTF_8);
  }

  InputStream open(SourceStream file) throws IOException {
    InputStream bytes =
        switch (compression) {
          case NONE -> file;
          case GZIP -> new GZIPInputStream(file, BUFFER_BYTES);
          case ZSTD -> new ZstdInputStream(new BufferedInputStream(file, BUFFER_BYTES));
        };
    if (encoding.equals(StandardCharsets.UTF_8)) {
      return bytes;
    }
    CharSource characters =
        new CharSource() {
          @Override
          public Reader openStream() {
            return new InputStreamReader(bytes, encoding.newDecoder());
          }
        };
    return characters.asByteSource(StandardCharsets.UTF_8).openStream();
  }

  /** The error for a fault in the piece that starts there. Lines are counted only now. */
  public IOException locate(MalformedText fault, long pieceStart, ByteSource file)
      throws IOException {
    long line = fault.line();
    try (InputStream text = open(new SourceStream(file))) {
      byte previous = 0;
      byte[] block = new byte[BUFFER_BYTES];
      for (long left = pieceStart; left > 0; left -= BUFFER_BYTES) {
        int count = text.readNBytes(block, 0, (int) Math.min(left, BUFFER_BYTES));
        line += Lines.countEnds(block, count, previous);
        previous = block[BUFFER_BYTES - 1];
      }
    }
    return new IOException("line " + line + " " + fault.getMessage(), fault);
  }
}
