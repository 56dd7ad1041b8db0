package dev.narrows.spark.translator.relation;

import dev.narrows.spark.translator.expression.Types;
import dev.narrows.spark.translator.expression.Unsupported;
import io.substrait.proto.NamedStruct;
import io.substrait.proto.Type.Nullability;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.MetadataAttribute;
import org.apache.spark.sql.execution.datasources.FileFormat;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Sorts the columns of a relation into those of its files and those of its partitions. */
final class ScanColumns {
  private final boolean caseSensitive;
  private final List<StructField> read = new ArrayList<>();
  private final List<StructField> readFromFiles = new ArrayList<>();
  private final List<StructField> data = new ArrayList<>();
  private final List<StructField> partitions = new ArrayList<>();
  private final List<FileScan.PartitionColumn> partitionColumns = new ArrayList<>();

  ScanColumns(HadoopFsRelation relation, List<Attribute> columns, boolean caseSensitive) {
    this.caseSensitive = caseSensitive;
    Map<String, StructField> fields = new LinkedHashMap<>();
    for (StructField field : relation.schema().fields()) {
      // The setting may have changed since the relation was made.
      Unsupported.when(
          fields.put(key(field.name()), field) != null, "A table with two columns of one name");
    }
    List<String> wanted = new ArrayList<>();
    for (Attribute column : columns) {
      StructField field = fields.get(key(column.name()));
      if (field == null || MetadataAttribute.isValid(column.metadata())) {
        throw Unsupported.of("A metadata column");
      }
      field = new StructField(field.name(), column.dataType(), true, column.metadata());
      fields.put(key(field.name()), field);
      wanted.add(key(field.name()));
    }
    if (DeltaTables.isDelta(relation.fileFormat())) {
      useStoredNames(relation.fileFormat(), fields);
    }
    wanted.forEach(key -> read.add(Objects.requireNonNull(fields.get(key))));
    Set<String> isWanted = Set.copyOf(wanted);

    List<String> partitionKeys =
        Stream.of(relation.partitionSchema().fieldNames()).map(this::key).toList();
    fields.forEach(
        (key, field) -> {
          if (isWanted.contains(key) || isSupported(field.dataType())) {
            add(field, partitionKeys.indexOf(key), isWanted.contains(key));
          }
        });
  }

  /** The columns that were asked for, in their order. */
  NamedStruct baseSchema() {
    return schema(read);
  }

  StructType readFromFiles() {
    return DataTypes.createStructType(readFromFiles);
  }

  NamedStruct dataSchema() {
    return schema(data);
  }

  NamedStruct partitionSchema() {
    return schema(partitions);
  }

  List<FileScan.PartitionColumn> partitionColumns() {
    return List.copyOf(partitionColumns);
  }

  private void add(StructField field, int partitionOrdinal, boolean isRead) {
    if (partitionOrdinal >= 0) {
      partitions.add(field);
      partitionColumns.add(new FileScan.PartitionColumn(partitionOrdinal, field.dataType()));
      return;
    }
    data.add(field);
    if (isRead) {
      readFromFiles.add(field);
    }
  }

  private static void useStoredNames(FileFormat delta, Map<String, StructField> fields) {
    StructType table = DataTypes.createStructType(List.copyOf(fields.values()));
    Iterator<StructField> stored = List.of(DeltaTables.stored(delta, table).fields()).iterator();
    for (Map.Entry<String, StructField> field : fields.entrySet()) {
      field.setValue(stored.next());
    }
  }

  private String key(String name) {
    return caseSensitive ? name : name.toLowerCase(Locale.ROOT);
  }

  private static boolean isSupported(DataType type) {
    try {
      Types.toProto(type);
      return true;
    } catch (Unsupported unsupported) {
      return false;
    }
  }

  /** Unlike elsewhere the names matter, since the files are searched for them. */
  private static NamedStruct schema(List<StructField> fields) {
    NamedStruct.Builder schema = NamedStruct.newBuilder();
    schema.getStructBuilder().setNullability(Nullability.NULLABILITY_REQUIRED);
    for (StructField field : fields) {
      schema.getStructBuilder().addTypes(Types.toProto(field.dataType()));
      addNames(field, schema);
    }
    return schema.build();
  }

  private static void addNames(StructField field, NamedStruct.Builder schema) {
    schema.addNames(field.name());
    addNames(field.dataType(), schema);
  }

  private static void addNames(DataType type, NamedStruct.Builder schema) {
    if (type instanceof StructType struct) {
      Stream.of(struct.fields()).forEach(field -> addNames(field, schema));
    } else {
      Types.members(type).forEach(member -> addNames(member, schema));
    }
  }
}
