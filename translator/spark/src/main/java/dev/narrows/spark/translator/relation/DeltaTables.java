package dev.narrows.spark.translator.relation;

import dev.narrows.spark.translator.expression.Unsupported;
import java.lang.reflect.InvocationTargetException;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.execution.datasources.FileFormat;
import org.apache.spark.sql.execution.datasources.FileStatusWithMetadata;
import org.apache.spark.sql.types.StructType;

/**
 * What Delta Lake's format adds to Spark's for Parquet: other names for columns, and columns that
 * tell which rows are deleted. It is called by reflection, since Delta may not be there.
 */
final class DeltaTables {
  private static final String FORMAT = "org.apache.spark.sql.delta.DeltaParquetFileFormat";
  private static final String COMPUTED_COLUMNS = "__delta_internal";
  private static final String DELETION_VECTORS = "A Delta file with a deletion vector";

  private DeltaTables() {}

  static boolean isDelta(FileFormat format) {
    return format.getClass().getName().equals(FORMAT);
  }

  /** Delta gives its format the table's path when it has planned to apply deletion vectors. */
  static void requirePlain(FileFormat format, List<Attribute> columns) {
    Unsupported.when((Boolean) call(format, "hasTablePath"), DELETION_VECTORS);
    Unsupported.when((Boolean) call(format, "isCDCRead"), "A scan of Delta's change feed");
    for (Attribute column : columns) {
      Unsupported.when(column.name().startsWith(COMPUTED_COLUMNS), "A column that Delta computes");
    }
  }

  /** A logical plan is offered to us before Delta has planned anything, so only its files tell. */
  static void requireAllRows(FileFormat format, FileStatusWithMetadata file) {
    String deletionVector = (String) call(format, "FILE_ROW_INDEX_FILTER_ID_ENCODED");
    Unsupported.when(file.metadata().contains(deletionVector), DELETION_VECTORS);
  }

  /** The columns as the files know them: by other names, or by field ids. */
  static StructType stored(FileFormat format, StructType columns) {
    return (StructType) call(format, "prepareSchemaForRead", columns);
  }

  private static Object call(FileFormat format, String method, Object... arguments) {
    Class<?>[] types = Stream.of(arguments).map(Object::getClass).toArray(Class<?>[]::new);
    try {
      return format.getClass().getMethod(method, types).invoke(format, arguments);
    } catch (InvocationTargetException failure) {
      throw new Unsupported("Delta's " + method + " failed with " + failure.getCause());
    } catch (ReflectiveOperationException missing) {
      throw Unsupported.of("A scan through a version of Delta that lacks " + method);
    }
  }
}
