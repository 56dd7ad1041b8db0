package dev.narrows.executor.format.parquet;

import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.format.ByteSource;
import dev.narrows.executor.format.FileContents;
import dev.narrows.executor.format.FileFormat;
import dev.narrows.executor.plan.FileOptions;
import dev.narrows.executor.plan.SparkRules;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntFunction;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Util;

/** Finds and parses the footer of a Parquet file. */
public final class ParquetFormat implements FileFormat {
  private static final String MAGIC = "PAR1";
  private static final String ENCRYPTED_MAGIC = "PARE";
  private static final int MAGIC_BYTES = 4;
  private static final int TAIL_BYTES = Integer.BYTES + MAGIC_BYTES;
  private static final int MAX_FOOTER_BYTES = 256 << 20;

  @Override
  public String name() {
    return "parquet";
  }

  @Override
  public List<String> extensions() {
    return List.of(".parquet", ".parq", ".pq");
  }

  @Override
  public boolean recognizes(ByteSource file) throws IOException {
    return file.size() >= MAGIC_BYTES && Set.of(MAGIC, ENCRYPTED_MAGIC).contains(magicAt(file, 0));
  }

  @Override
  public FileContents open(ByteSource file, FileOptions options) throws IOException {
    return new ParquetContents(footer(file), null);
  }

  /** Opens a file whose columns, and their members, go by the names that their field ids give. */
  public static FileContents openByIds(ByteSource file, IntFunction<String> names)
      throws IOException {
    FileMetaData footer = footer(file);
    List<SchemaElement> numbered =
        Objects.requireNonNull(footer.getSchema()).stream()
            .filter(SchemaElement::isSetField_id)
            .toList();
    if (numbered.isEmpty()) {
      throw new IOException("its table finds columns by their field ids, and it has none");
    }
    numbered.forEach(element -> element.setName(names.apply(element.getField_id())));
    return new ParquetContents(footer, null);
  }

  /** Opens a file whose columns are to be matched and converted as Spark does it. */
  public static FileContents open(ByteSource file, SparkRules rules) throws IOException {
    return new ParquetContents(footer(file), rules);
  }

  private static FileMetaData footer(ByteSource file) throws IOException {
    if (file.size() < MAGIC_BYTES + TAIL_BYTES) {
      throw new IOException("it is too short to be a Parquet file");
    }
    String magic = magicAt(file, file.size() - MAGIC_BYTES);
    if (magic.equals(ENCRYPTED_MAGIC)) {
      throw QueryException.unsupported("Parquet encryption");
    }
    if (!magic.equals(MAGIC)) {
      throw new IOException("it does not end as a Parquet file does, so it may be incomplete");
    }
    long footerEnd = file.size() - TAIL_BYTES;
    int length =
        ByteBuffer.wrap(file.read(footerEnd, Integer.BYTES))
            .order(ByteOrder.LITTLE_ENDIAN)
            .getInt();
    if (length <= 0 || length > footerEnd - MAGIC_BYTES) {
      throw new IOException("its footer is longer than the file");
    }
    if (length > MAX_FOOTER_BYTES) {
      throw new QueryException(ErrorCode.LIMIT_EXCEEDED, "A footer is past the limit of 256 MB");
    }
    FileMetaData footer = parse(file.read(footerEnd - length, length));
    if (footer.isSetEncryption_algorithm()) {
      throw QueryException.unsupported("Parquet encryption");
    }
    return footer;
  }

  private static FileMetaData parse(byte[] footer) throws IOException {
    try {
      return Util.readFileMetaData(new ByteArrayInputStream(footer), footer.length);
    } catch (IOException e) {
      throw new IOException("its footer is damaged", e);
    }
  }

  private static String magicAt(ByteSource file, long position) throws IOException {
    return new String(file.read(position, MAGIC_BYTES), StandardCharsets.ISO_8859_1);
  }
}
