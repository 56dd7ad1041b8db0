package dev.narrows.executor.format.parquet;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Range;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.format.ByteSource;
import dev.narrows.executor.format.Footprint;
import dev.narrows.executor.type.PhysicalType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.InvalidParquetMetadataException;
import org.apache.parquet.format.PageEncodingStats;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;

/** One column of a row group. Its page headers are read when first needed, and then kept. */
final class Chunk {
  /** The data pages are in order, none is empty, and together they have the chunk's entries. */
  record Pages(@Nullable Page dictionary, List<Page> data) {
    /** The index of the data page that holds the entry. */
    int find(long entry) {
      int low = 0;
      int high = data.size() - 1;
      while (low < high) {
        int middle = (low + high) >>> 1;
        if (data.get(middle).endEntry() <= entry) {
          low = middle + 1;
        } else {
          high = middle;
        }
      }
      return low;
    }
  }

  /** An estimate of what is kept of a page's header. */
  private static final int HEADER_BYTES = 120;

  private final long start;
  private final long uncompressedBytes;
  private final long storedBytes;
  private final int rows;
  private final long entries;
  private final int pageCount;
  private final RowStarts rowStarts = new RowStarts();
  private final CompressionCodec codec;
  private final @Nullable StoredCalendar calendar;
  private @Nullable Pages pages;

  Chunk(ColumnMetaData metadata, int rows, @Nullable StoredCalendar calendar) {
    // Some writers say zero where they mean that there is no dictionary.
    long dictionary = metadata.getDictionary_page_offset();
    long data = metadata.getData_page_offset();
    this.start = dictionary > 0 && dictionary < data ? dictionary : data;
    this.uncompressedBytes = metadata.getTotal_uncompressed_size();
    this.storedBytes = metadata.getTotal_compressed_size();
    this.rows = rows;
    this.calendar = calendar;
    this.entries = metadata.getNum_values();
    this.pageCount = dataPageCount(metadata);
    this.codec = requireNonNull(metadata.getCodec());
  }

  /** The middle of a row group. Columns that we refuse have no chunks. */
  static long midpoint(Chunk[] chunks) {
    List<Chunk> known = Arrays.stream(chunks).filter(Objects::nonNull).toList();
    long bytes = known.stream().mapToLong(chunk -> chunk.storedBytes).sum();
    return known.isEmpty() ? 0 : known.getFirst().start + bytes / 2;
  }

  /** A writer that does not count its pages, as DuckDB does not, may have made only one. */
  private static int dataPageCount(ColumnMetaData metadata) {
    List<PageEncodingStats> counts = requireNonNullElse(metadata.getEncoding_stats(), List.of());
    return Math.max(
        1,
        counts.stream()
            .filter(pages -> pages.getPage_type() != PageType.DICTIONARY_PAGE)
            .mapToInt(PageEncodingStats::getCount)
            .sum());
  }

  Footprint footprint(ParquetColumn column) {
    boolean strings = column.field().type().physical() == PhysicalType.BYTES;
    double lanes =
        (double) entries
            * (strings ? Integer.BYTES : column.isWide() ? 2 * Long.BYTES : Long.BYTES);
    double decoded = strings ? lanes + uncompressedBytes : lanes;
    double page = (storedBytes + uncompressedBytes + lanes) / pageCount;
    return new Footprint(
        decoded / rows + column.nesting().repetition() * Integer.BYTES,
        (long) page,
        (double) storedBytes / rows);
  }

  Range<Long> extent() {
    return Range.closedOpen(start, Math.max(start, start + storedBytes));
  }

  /** The calendar from which its values are to be rebased, if any. */
  @Nullable StoredCalendar calendar() {
    return calendar;
  }

  CompressionCodec codec() {
    return codec;
  }

  int rows() {
    return rows;
  }

  RowStarts rowStarts() {
    return rowStarts;
  }

  /** Every read of the chunk begins with this. */
  synchronized Pages pages(ByteSource file) throws IOException {
    file.expect(start, storedBytes);
    if (pages == null) {
      Pages read = readHeaders(file);
      file.keep((long) HEADER_BYTES * read.data().size());
      pages = read;
    }
    return pages;
  }

  private Pages readHeaders(ByteSource file) throws IOException {
    HeaderStream stream = new HeaderStream(file, start);
    Page dictionary = null;
    List<Page> data = new ArrayList<>();
    long entry = 0;
    while (entry < entries) {
      PageHeader header = readHeader(stream);
      long position = stream.position();
      checkSizes(header, file.size() - position);
      if (header.isSetDictionary_page_header()) {
        if (dictionary != null) {
          throw new IOException("a column chunk has two dictionaries");
        }
        dictionary = dictionaryPage(header, position);
      } else if (header.isSetData_page_header() || header.isSetData_page_header_v2()) {
        Page page = dataPage(header, position, entry);
        if (page.count() < 0 || page.count() > entries - entry) {
          throw new IOException("a page has more values than its column chunk");
        }
        if (page.count() > 0) {
          data.add(page);
        }
        entry = page.endEntry();
      }
      stream.skipTo(position + header.getCompressed_page_size());
    }
    return new Pages(dictionary, List.copyOf(data));
  }

  private static PageHeader readHeader(HeaderStream stream) throws IOException {
    try {
      return Util.readPageHeader(stream);
    } catch (IOException | InvalidParquetMetadataException e) {
      throw new IOException("a page header is damaged, or names an unknown encoding", e);
    }
  }

  private void checkSizes(PageHeader header, long remaining) throws IOException {
    int stored = header.getCompressed_page_size();
    int bytes = header.getUncompressed_page_size();
    if (stored < 0 || stored > remaining || bytes < 0 || bytes > uncompressedBytes) {
      throw new IOException("a page is larger than its column chunk");
    }
  }

  private static Page dictionaryPage(PageHeader header, long position) throws IOException {
    DictionaryPageHeader details = requireNonNull(header.getDictionary_page_header());
    Encoding encoding = requireNonNull(details.getEncoding());
    if (encoding != Encoding.PLAIN && encoding != Encoding.PLAIN_DICTIONARY) {
      throw QueryException.unsupported("A dictionary in the encoding " + encoding);
    }
    if (details.getNum_values() < 0) {
      throw new IOException("a dictionary has a negative size");
    }
    return page(header, position, encoding, 0, details.getNum_values(), new Page.SizedLevels(0, 0));
  }

  private static Page dataPage(PageHeader header, long position, long entry) throws IOException {
    DataPageHeader first = header.getData_page_header();
    if (first != null) {
      Page.LevelLayout levels =
          new Page.PrefixedLevels(
              requireNonNull(first.getRepetition_level_encoding()),
              requireNonNull(first.getDefinition_level_encoding()));
      return page(
          header,
          position,
          requireNonNull(first.getEncoding()),
          entry,
          first.getNum_values(),
          levels);
    }
    DataPageHeaderV2 details = requireNonNull(header.getData_page_header_v2());
    int repetitionBytes = details.getRepetition_levels_byte_length();
    int levelBytes = details.getDefinition_levels_byte_length();
    int room = Math.min(header.getCompressed_page_size(), header.getUncompressed_page_size());
    if (repetitionBytes < 0 || levelBytes < 0 || levelBytes > room - repetitionBytes) {
      throw new IOException("a page's levels are larger than the page");
    }
    boolean compressed = !details.isSetIs_compressed() || details.isIs_compressed();
    return new Page(
        position,
        header.getCompressed_page_size(),
        header.getUncompressed_page_size(),
        compressed,
        checksum(header),
        requireNonNull(details.getEncoding()),
        entry,
        details.getNum_values(),
        new Page.SizedLevels(repetitionBytes, levelBytes));
  }

  private static Page page(
      PageHeader header,
      long position,
      Encoding encoding,
      long entry,
      int count,
      Page.LevelLayout levels) {
    return new Page(
        position,
        header.getCompressed_page_size(),
        header.getUncompressed_page_size(),
        true,
        checksum(header),
        encoding,
        entry,
        count,
        levels);
  }

  private static @Nullable Integer checksum(PageHeader header) {
    return header.isSetCrc() ? header.getCrc() : null;
  }
}
