package dev.narrows.translator.sql;

import io.substrait.proto.NamedStruct;
import java.util.List;
import java.util.Map;

/** What a name in FROM stands for. */
public sealed interface CatalogEntry {
  /** Stored rows, and the name by which a plan reads them. */
  record Table(List<String> name, NamedStruct columns) implements CatalogEntry {}

  /**
   * A query under a name.
   *
   * @param columns other names for its first columns
   * @param fullNames what each name in the query meant when the view was made, and so still does
   */
  record View(
      String name, String query, List<String> columns, Map<List<String>, List<String>> fullNames)
      implements CatalogEntry {}
}
