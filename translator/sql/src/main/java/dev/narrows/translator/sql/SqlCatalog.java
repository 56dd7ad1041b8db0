package dev.narrows.translator.sql;

import io.substrait.proto.NamedStruct;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;

/** The tables and views that a query may read, and what it may ask about its surroundings. */
public interface SqlCatalog {
  List<String> tableNames();

  /**
   * What a name of one to three parts stands for, in any letter case. It is asked only about those
   * that the query has, and whatever it throws reaches the translator's caller unwrapped.
   */
  CatalogEntry find(List<String> name);

  /** The columns of the file, folder or glob in {@code FROM 'location'}. */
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

  default String user() {
    return "";
  }

  /** The product's name and version. */
  default String version() {
    return "Narrows";
  }

  /** The current time. The plan of a query that asks holds it, and so is good for one run. */
  default Instant now() {
    return Instant.now();
  }
}
