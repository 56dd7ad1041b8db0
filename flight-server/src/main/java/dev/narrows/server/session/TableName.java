package dev.narrows.server.session;

import dev.narrows.translator.sql.Namespace;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** A table or a view in its schema. */
public record TableName(Namespace schema, String name) {
  /** Empty unless the parts are a schema and a name, perhaps after the catalog. */
  static Optional<TableName> ifQualified(List<String> parts) {
    boolean hasCatalog = parts.size() == 3 && parts.getFirst().equalsIgnoreCase(Namespace.CATALOG);
    return hasCatalog || parts.size() == 2
        ? Namespace.named(parts.get(parts.size() - 2))
            .map(schema -> new TableName(schema, parts.getLast()))
        : Optional.empty();
  }

  /** The query for all rows of the table of this name, whatever characters it has. */
  public static Statement.Sql selectAll(List<String> parts) {
    return new Statement.Sql(
        parts.stream()
            .map(part -> '"' + part.replace("\"", "\"\"") + '"')
            .collect(Collectors.joining(".", "SELECT * FROM ", "")));
  }

  public List<String> parts() {
    return List.of(schema.sqlName(), name);
  }

  @Override
  public String toString() {
    return schema.sqlName() + "." + name;
  }
}
