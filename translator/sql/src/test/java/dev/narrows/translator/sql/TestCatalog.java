package dev.narrows.translator.sql;

import dev.narrows.translator.sql.substrait.PlanWriter;
import io.substrait.extension.ExtensionCollector;
import io.substrait.proto.NamedStruct;
import io.substrait.type.Type;
import io.substrait.type.TypeCreator;
import io.substrait.type.proto.TypeProtoConverter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Tables with a column of each type. */
final class TestCatalog implements SqlCatalog {
  private static final TypeCreator NULLABLE = TypeCreator.NULLABLE;

  private final Map<String, Map<String, Type>> tables =
      new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  TestCatalog() {
    add("t", NULLABLE.I32, "i", "j", "k");
    add("t", NULLABLE.I16, "small");
    add("t", NULLABLE.I64, "big");
    add("t", NULLABLE.FP32, "r");
    add("t", NULLABLE.FP64, "f");
    add("t", NULLABLE.decimal(15, 2), "price");
    add("t", NULLABLE.decimal(38, 10), "wide");
    add("t", NULLABLE.STRING, "s");
    add("t", NULLABLE.BOOLEAN, "b");
    add("t", NULLABLE.DATE, "d");
    add("t", NULLABLE.precisionTimestamp(6), "ts");
    add("t", NULLABLE.precisionTimestamp(3), "millis");
    add("t", NULLABLE.precisionTimestamp(9), "nanos");
    add("t", NULLABLE.precisionTimestampTZ(6), "tz");
    add("a", TypeCreator.REQUIRED.I32, "id", "x");
    add("b", NULLABLE.I32, "id", "y");
    add("Cased", NULLABLE.I32, "UserId", "dup", "DUP");
    add("nested", NULLABLE.I32, "id");
    add("nested", NULLABLE.list(NULLABLE.I32), "items");
    Type inner = NULLABLE.struct(NULLABLE.I32, NULLABLE.I32);
    add("nested", NULLABLE.struct(NULLABLE.I32, inner, NULLABLE.STRING), "s a inner dup DUP name");
    add("nested", NULLABLE.list(NULLABLE.struct(NULLABLE.I32, NULLABLE.STRING)), "pairs x y");
    add("nested", NULLABLE.map(NULLABLE.STRING, NULLABLE.struct(NULLABLE.I64)), "m v");
    add("nested", NULLABLE.struct(NULLABLE.I32, NULLABLE.STRING), "turned y x");
  }

  /** The names of the struct fields in a column follow its own, depth first. */
  void add(String table, Type type, String... columns) {
    for (String column : columns) {
      tables.computeIfAbsent(table, _ -> new LinkedHashMap<>()).put(column, type);
    }
  }

  @Override
  public List<String> tableNames() {
    return List.copyOf(tables.keySet());
  }

  @Override
  public CatalogEntry find(List<String> name) {
    String dotted = String.join(".", name);
    NamedStruct columns = schema(dotted);
    return new CatalogEntry.Table(
        tables.keySet().stream().filter(dotted::equalsIgnoreCase).toList(), columns);
  }

  /** A file has the columns of the table that its name starts with. */
  @Override
  public NamedStruct fileSchema(FileReference files) {
    String location = files.location();
    return schema(location.replaceAll(".*/|\\..*", ""));
  }

  private NamedStruct schema(String name) {
    Map<String, Type> columns = tables.get(name);
    if (columns == null) {
      throw new NoSuchElementException(name);
    }
    return io.substrait.type.NamedStruct.of(
            columns.keySet().stream().flatMap(names -> Stream.of(names.split(" "))).toList(),
            TypeCreator.REQUIRED.struct(columns.values()))
        .toProto(new TypeProtoConverter(new ExtensionCollector(PlanWriter.NO_EXTENSIONS)));
  }
}
