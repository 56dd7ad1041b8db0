package dev.narrows.executor.format.delta;

import com.google.common.base.Strings;
import com.google.common.collect.Sets;
import dev.narrows.executor.error.Cancellation;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.type.Value;
import io.delta.kernel.Snapshot;
import io.delta.kernel.TableManager;
import io.delta.kernel.data.Row;
import io.delta.kernel.defaults.engine.DefaultEngine;
import io.delta.kernel.engine.Engine;
import io.delta.kernel.exceptions.UnsupportedProtocolVersionException;
import io.delta.kernel.exceptions.UnsupportedTableFeatureException;
import io.delta.kernel.internal.InternalScanFileUtils;
import io.delta.kernel.internal.actions.DeletionVectorDescriptor;
import io.delta.kernel.internal.util.ColumnMapping;
import io.delta.kernel.internal.util.ColumnMapping.ColumnMappingMode;
import io.delta.kernel.internal.util.PartitionUtils;
import io.delta.kernel.types.DataType;
import io.delta.kernel.types.DateType;
import io.delta.kernel.types.DecimalType;
import io.delta.kernel.types.StructField;
import io.delta.kernel.types.TimestampNTZType;
import io.delta.kernel.types.TimestampType;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * A Delta table as its log last left it. Delta Kernel replays the log.
 *
 * @param files by their URIs, which may be relative to the table's folder
 */
public record DeltaSnapshot(DeltaColumns columns, SortedMap<String, DeltaFile> files) {
  /** The features that ask something of readers, and that we honour. */
  private static final Set<String> FEATURES =
      Set.of(
          "columnMapping",
          "deletionVectors",
          "timestampNtz",
          "typeWidening",
          "typeWidening-preview",
          "v2Checkpoint",
          "vacuumProtocolCheck",
          // A column of the type is refused by itself.
          "variantType",
          "variantType-preview");

  public static DeltaSnapshot read(LogFiles log) throws IOException {
    try {
      return read(new KernelFiles(log));
    } catch (UnsupportedTableFeatureException failure) {
      throw unsupported(failure.getUnsupportedFeatures());
    } catch (UnsupportedProtocolVersionException failure) {
      throw QueryException.unsupported("Version " + failure.getVersion() + " of Delta's readers");
    } catch (RuntimeException failure) {
      String reason = KernelFiles.reasonOf(failure);
      if (reason.toLowerCase(Locale.ROOT).contains("catalogmanaged")) {
        throw unsupported(Set.of("catalogManaged"));
      }
      throw new IOException("its Delta Lake log cannot be read: " + reason, failure);
    }
  }

  private static DeltaSnapshot read(KernelFiles log) throws IOException {
    Engine engine = DefaultEngine.create(log);
    Snapshot snapshot = TableManager.loadSnapshot(KernelFiles.ROOT).build(engine);
    Set<String> others = Sets.difference(snapshot.getProtocol().getReaderFeatures(), FEATURES);
    if (!others.isEmpty()) {
      throw unsupported(others);
    }
    DeltaColumns columns = DeltaColumns.of(snapshot);
    SortedMap<String, DeltaFile> files = new TreeMap<>();
    try (var batches = snapshot.getScanBuilder().build().getScanFiles(engine)) {
      while (batches.hasNext()) {
        try (var rows = batches.next().getRows()) {
          while (rows.hasNext()) {
            Cancellation.check();
            Row row = rows.next();
            files.put(
                InternalScanFileUtils.getFilePath(row),
                new DeltaFile(
                    columns, partitionValues(row, snapshot, columns), deletions(row, log)));
          }
        }
      }
    }
    return new DeltaSnapshot(columns, files);
  }

  private static List<Value> partitionValues(Row file, Snapshot snapshot, DeltaColumns columns) {
    Map<String, String> texts = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    texts.putAll(InternalScanFileUtils.getPartitionValues(file));
    boolean isMapped =
        ColumnMapping.getColumnMappingMode(snapshot.getTableProperties()) != ColumnMappingMode.NONE;
    List<Value> values = new ArrayList<>();
    for (int place : columns.partitioned()) {
      StructField column = snapshot.getSchema().at(place);
      String text = texts.get(isMapped ? ColumnMapping.getPhysicalName(column) : column.getName());
      values.add(Strings.isNullOrEmpty(text) ? Value.NULL : value(column.getDataType(), text));
    }
    return values;
  }

  private static Value value(DataType type, String text) {
    if (type instanceof TimestampType || type instanceof TimestampNTZType) {
      return timestamp(text);
    }
    if (type instanceof DateType) {
      return new Value.OfLong(LocalDate.parse(text).toEpochDay());
    }
    return switch (PartitionUtils.literalForPartitionValue(type, text).getValue()) {
      case Boolean truth -> truth ? Value.TRUE : Value.FALSE;
      case Float number -> new Value.OfDouble(number.doubleValue());
      case Double number -> new Value.OfDouble(number);
      case BigDecimal number ->
          Value.of(number.setScale(((DecimalType) type).getScale()).unscaledValue());
      case Number integer -> new Value.OfLong(integer.longValue());
      default -> Value.of(text);
    };
  }

  /** Kernel would read it in the zone of this process. A date may have been widened to one. */
  private static Value timestamp(String text) {
    Instant instant =
        text.endsWith("Z")
            ? Instant.parse(text)
            : LocalDateTime.parse(text.contains(":") ? text.replace(' ', 'T') : text + "T00:00")
                .toInstant(ZoneOffset.UTC);
    return new Value.OfLong(
        Math.multiplyExact(instant.getEpochSecond(), 1_000_000) + instant.getNano() / 1000);
  }

  private static @Nullable DeletionVector deletions(Row file, KernelFiles log) throws IOException {
    DeletionVectorDescriptor vector =
        InternalScanFileUtils.getDeletionVectorDescriptorFromRow(file);
    return vector == null ? null : DeletionVector.of(vector, log);
  }

  private static QueryException unsupported(Set<String> features) {
    return QueryException.unsupported(
        "The Delta feature " + String.join(" and ", new TreeSet<>(features)));
  }
}
