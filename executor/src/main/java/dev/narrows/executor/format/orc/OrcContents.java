package dev.narrows.executor.format.orc;

import com.google.common.collect.Range;
import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.format.ColumnRequest;
import dev.narrows.executor.format.ColumnSummary;
import dev.narrows.executor.format.Footprint;
import dev.narrows.executor.format.ReaderGroup;
import dev.narrows.executor.format.Slice;
import dev.narrows.executor.format.VectorContents;
import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.plan.SparkRules;
import dev.narrows.executor.type.Field;
import dev.narrows.executor.type.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.orc.OrcProto;
import org.apache.orc.StripeInformation;
import org.apache.orc.TypeDescription;
import org.jspecify.annotations.Nullable;

/** What we keep of an ORC file's tail: its columns, and its stripes cut into slices. */
final class OrcContents extends VectorContents {
  /** A multiple of the 10,000 rows at which a file's index usually lets a reader start. */
  private static final int SLICE_ROWS = 60_000;

  private static final long SLICE_BYTES = 8 << 20;

  /** A compressed column is taken to be so many times smaller than its values. */
  private static final int COMPRESSION = 4;

  private static final List<String> TRANSACTIONAL =
      List.of("operation", "originalTransaction", "bucket", "rowId", "currentTransaction", "row");

  /** Where a slice lies. Its row counts from the start of the file. */
  record Place(int stripe, StripeInformation information, long row, int rowCount) {}

  private final Tail tail;
  private final @Nullable SparkRules spark;
  private final TypeDescription schema;
  private final List<Field> fields = new ArrayList<>();
  private final List<Place> places = new ArrayList<>();
  private final List<Slice> slices;

  OrcContents(Tail tail, @Nullable SparkRules spark) {
    this.tail = tail;
    this.spark = spark;
    schema = tail.footer().getSchema();
    requireTable();
    // Ids are given on first use, which must not be in several threads at once.
    schema.getMaximumId();
    for (TypeDescription column : schema.getChildren()) {
      fields.add(new Field(schema.getFieldNames().get(fields.size()), typeOf(column)));
    }
    long firstRow = 0;
    List<StripeInformation> stripes = tail.footer().getStripes();
    for (int stripe = 0; stripe < stripes.size(); stripe++) {
      addStripe(stripe, stripes.get(stripe), firstRow);
      firstRow += stripes.get(stripe).getNumberOfRows();
    }
    slices = places.stream().map(place -> new Slice(0, place.rowCount())).toList();
  }

  @Override
  public List<Field> fields() {
    return fields;
  }

  @Override
  public List<Slice> slices() {
    return slices;
  }

  /** As in ORC's own readers, a stripe belongs to the range that it starts in. */
  @Override
  public long position(int slice) {
    return places.get(slice).information().getOffset();
  }

  @Override
  public boolean suits(ColumnRequest request) {
    return spark == null
        ? super.suits(request)
        : OrcTypes.isPartOf(wantedType(request), storedType(request));
  }

  @Override
  public ColumnSummary summary(int slice, ColumnRequest request) {
    OrcProto.ColumnStatistics statistics = statistics(slice, request);
    return statistics == null || !request.type().equals(storedType(request))
        ? ColumnSummary.unbounded(true, true)
        : StripeSummaries.of(statistics, request.type(), tail.footer().getWriterVersion());
  }

  @Override
  public Footprint footprint(int slice, ColumnRequest request) {
    StripeInformation stripe = places.get(slice).information();
    OrcProto.ColumnStatistics statistics = statistics(slice, request);
    long bytes =
        statistics != null && statistics.hasBytesOnDisk()
            ? statistics.getBytesOnDisk()
            : stripe.getDataLength() / fields.size();
    double stored = (double) bytes / stripe.getNumberOfRows();
    double row = 2 * Long.BYTES + COMPRESSION * stored;
    return new Footprint(row, bytes + (long) (row * places.get(slice).rowCount()), stored);
  }

  /** Only a stripe's own footer knows them. */
  @Override
  public List<Range<Long>> extents(int slice, ColumnRequest request) {
    return List.of();
  }

  @Override
  public ReaderGroup newReaders(List<ColumnRequest> together, MemoryBudget shared) {
    Map<Long, OrcProto.StripeFooter> lastFooter = new HashMap<>();
    return (request, memory) -> {
      int field = request.path().field();
      Type type = OrcTypes.of(schema.getChildren().get(field), spark != null);
      StripeReader reader =
          new StripeReader(tail.footer(), lastFooter, field, spark != null, memory);
      OrcVectors vectors = new OrcVectors(type, spark, memory);
      return readerOver(
          (slice, file) ->
              vectors.convert(reader.read(places.get(slice), file), places.get(slice).rowCount()),
          type,
          request,
          memory);
    };
  }

  private void requireTable() {
    if (schema.getCategory() != TypeDescription.Category.STRUCT) {
      throw QueryException.unsupported("An ORC file of " + schema + " and not of rows");
    }
    if (schema.getFieldNames().equals(TRANSACTIONAL)) {
      throw QueryException.unsupported("A file of a transactional Hive table");
    }
    if (spark != null
        && schema.getFieldNames().stream().anyMatch(name -> name.startsWith("_col"))) {
      throw QueryException.unsupported("An ORC file whose columns Spark finds by their places");
    }
  }

  /** One that we have no type for is shown as binary, and fails a query that reads it. */
  private Type typeOf(TypeDescription column) {
    try {
      return OrcTypes.of(column, spark != null);
    } catch (QueryException _) {
      return Type.BINARY;
    }
  }

  private void addStripe(int stripe, StripeInformation information, long firstRow) {
    long rows = information.getNumberOfRows();
    if (rows < 0 || rows > Integer.MAX_VALUE) {
      throw new QueryException(ErrorCode.UNREADABLE_FILE, "a stripe claims " + rows + " rows");
    }
    // The columns of a wide table share a stripe's bytes, so only large values shorten a slice.
    long bytes = Math.max(1, information.getDataLength() / Math.max(1, fields.size()));
    int most = Math.clamp(rows * SLICE_BYTES / bytes, 1, SLICE_ROWS);
    for (long row = 0; row < rows; row += most) {
      places.add(new Place(stripe, information, firstRow + row, (int) Math.min(most, rows - row)));
    }
  }

  private OrcProto.@Nullable ColumnStatistics statistics(int slice, ColumnRequest request) {
    if (tail.statistics().size() != tail.footer().getFooter().getStripesCount()
        || !request.path().members().isEmpty()) {
      return null;
    }
    OrcProto.StripeStatistics stripe = tail.statistics().get(places.get(slice).stripe());
    int column = schema.getChildren().get(request.path().field()).getId();
    return column < stripe.getColStatsCount() ? stripe.getColStats(column) : null;
  }
}
