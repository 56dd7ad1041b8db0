package dev.narrows.translator.sql;

import io.substrait.proto.NamedStruct;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;

/** The tables that a query may read. */
public interface SqlCatalog {
  List<String> tableNames();

  /**
   * The columns of a table, whose name may be in any letter case. It is asked only about tables
   * that the query names, and whatever it throws reaches the translator's caller unwrapped.
   */
  NamedStruct schema(String name);

  /** The own spelling of a table whose schema has been given. */
  String spelling(String name);

  /** As {@link #schema}, the columns of the file, folder or glob in {@code FROM 'location'}. */
  NamedStruct fileSchema(FileReference files);

  /**
   * A failure of this catalog with a longer message, which says where in the query the table is.
   */
  default RuntimeException withDetail(RuntimeException failure, String detail) {
    return failure;
  }

  /** The zone of wall-clock times, wherever a query names none. */
  default ZoneId timeZone() {
    return ZoneOffset.UTC;
  }

  /** The current time. The plan of a query that asks holds it, and so is good for one run. */
  default Instant now() {
    return Instant.now();
  }
}
