package dev.narrows.executor.format.parquet;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.jspecify.annotations.Nullable;

/** What a footer tells of the program that wrote it, and what follows for reading the file. */
final class Writer {
  private static final Pattern CREATED_BY =
      Pattern.compile("(\\S+) version (\\d{1,4})\\.(\\d{1,4})");
  private static final String SPARK = "org.apache.spark.";

  private final String application;
  private final boolean isParquetMr;
  private final int major;
  private final int minor;
  private final List<SchemaElement> leaves;
  private final List<ColumnOrder> orders;
  private final Map<String, String> spark = new HashMap<>();

  Writer(FileMetaData footer) {
    String signature = Objects.requireNonNullElse(footer.getCreated_by(), "");
    isParquetMr = signature.startsWith("parquet-mr");
    Matcher createdBy = CREATED_BY.matcher(signature);
    boolean known = createdBy.lookingAt();
    application = known ? createdBy.group(1) : "";
    major = known ? Integer.parseInt(createdBy.group(2)) : 0;
    minor = known ? Integer.parseInt(createdBy.group(3)) : 0;
    leaves =
        Objects.requireNonNull(footer.getSchema()).stream()
            .skip(1)
            .filter(element -> element.isSetType() && element.getNum_children() <= 0)
            .toList();
    orders = Objects.requireNonNullElse(footer.getColumn_orders(), List.of());
    for (KeyValue entry :
        Objects.requireNonNullElse(footer.getKey_value_metadata(), List.<KeyValue>of())) {
      String key = Objects.requireNonNull(entry.getKey());
      // Spark's copy of the schema is large, and of no use to us.
      if (key.startsWith(SPARK) && !key.startsWith(SPARK + "sql.")) {
        spark.put(key.substring(SPARK.length()), Objects.requireNonNullElse(entry.getValue(), ""));
      }
    }
  }

  /** An annotation that we don't know may order its values in any way, and shapes have no order. */
  boolean hasKnownOrder(ParquetColumn column) {
    LogicalType logical = leaves.get(column.leaf()).getLogicalType();
    return logical == null
        || (logical.isSet() && !logical.isSetGEOMETRY() && !logical.isSetGEOGRAPHY());
  }

  /**
   * Whether the footer says that bounds follow the type's order, and its writer can be believed.
   */
  boolean ordersRightly(ParquetColumn column) {
    if (column.leaf() >= orders.size()
        || isBefore("parquet-mr", 1, 10)
        || isBefore("parquet-cpp", 1, 4)) {
      // Those two compared bytes as signed, or let a NaN hide the values around it.
      return false;
    }
    ColumnOrder order = orders.get(column.leaf());
    return switch (column.reading()) {
      case FLOATING -> order.isSetTYPE_ORDER() || order.isSetIEEE_754_TOTAL_ORDER();
      // Negative ones came out largest until the library was renamed to parquet-cpp-arrow.
      case DECIMAL_BYTES -> order.isSetTYPE_ORDER() && !application.equals("parquet-cpp");
      default -> order.isSetTYPE_ORDER();
    };
  }

  /** One of the keys with which Spark signs a file, without its prefix. */
  @Nullable String sparkProperty(String key) {
    return spark.get(key);
  }

  boolean isParquetMr() {
    return isParquetMr;
  }

  private boolean isBefore(String name, int fixedMajor, int fixedMinor) {
    return application.equals(name)
        && (major < fixedMajor || (major == fixedMajor && minor < fixedMinor));
  }
}
