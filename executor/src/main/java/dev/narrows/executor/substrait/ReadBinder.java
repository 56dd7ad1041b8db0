package dev.narrows.executor.substrait;

import dev.narrows.executor.plan.Column;
import dev.narrows.executor.plan.ColumnAllocator;
import dev.narrows.executor.plan.Expression;
import dev.narrows.executor.plan.Expression.Literal;
import dev.narrows.executor.plan.Relation;
import dev.narrows.executor.plan.Relation.Assignment;
import dev.narrows.executor.plan.Relation.Project;
import dev.narrows.executor.plan.Relation.Scan;
import dev.narrows.executor.plan.Relation.UnionAll;
import dev.narrows.executor.plan.Relation.Values;
import dev.narrows.executor.plan.Table;
import dev.narrows.executor.type.Field;
import dev.narrows.executor.type.FieldPath;
import dev.narrows.executor.type.Type;
import dev.narrows.executor.type.Value;
import io.substrait.proto.ReadRel;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Binds reads of named tables, files and virtual tables. */
final class ReadBinder {
  private final RelationBinder relations;
  private final ColumnAllocator allocator;

  ReadBinder(RelationBinder relations) {
    this.relations = relations;
    this.allocator = relations.allocator();
  }

  Bound bind(ReadRel read) {
    Refusal.require(read.hasBaseSchema(), "A read has no base_schema");
    if (!read.getBaseSchema().hasStruct() && (read.hasNamedTable() || read.hasLocalFiles())) {
      // A table that is missing is the likelier cause, since a dialect takes the types from it.
      ReadSources.fieldsNamed(read, relations.context().catalog());
    }
    List<Field> baseSchema = SubstraitTypes.fields(read.getBaseSchema());
    ReadProjection projection =
        new ReadProjection(read.getProjection(), baseSchema, ReadSources.isScan(read));
    List<Field> schema = projection.fieldsToRead();

    Bound rows =
        switch (read.getReadTypeCase()) {
          case VIRTUAL_TABLE -> new Bound(virtualTable(read.getVirtualTable(), schema));
          case EXTENSION_TABLE ->
              ReadSources.isScan(read)
                  ? scan(read, schema)
                  : new ExtensionBinder(relations)
                      .table(read.getExtensionTable().getDetail(), schema);
          default -> scan(read, schema);
        };
    // Both filters name the fields of the base schema, whatever the projection.
    Bound filtered = new Bound(rows.relation(), rows.fields().subList(0, baseSchema.size()));
    if (read.hasFilter()) {
      filtered = relations.filter(filtered, read.getFilter());
    }
    if (read.hasBestEffortFilter()) {
      filtered = relations.filter(filtered, read.getBestEffortFilter());
    }
    return read.hasProjection()
        ? projection.apply(new Bound(filtered.relation(), rows.fields()), allocator)
        : filtered;
  }

  private Bound scan(ReadRel read, List<Field> schema) {
    Table table = ReadSources.table(read, relations.context().catalog());
    StoredFields stored = new StoredFields(table);
    Map<Map.Entry<Integer, Type>, Column> columns = new HashMap<>();
    Map<Column, FieldPath> fields = new LinkedHashMap<>();
    List<Expression> values = new ArrayList<>();
    for (Field wanted : schema) {
      int position = stored.positionOf(wanted.name());
      Field field = table.fields().get(position);
      Type type =
          StoredFields.select(table.name() + "." + field.name(), field.type(), wanted.type());
      Column column =
          columns.computeIfAbsent(
              Map.entry(position, type), _ -> allocator.newColumn(field.name(), type));
      fields.put(column, FieldPath.of(position));
      values.add(Casts.to(wanted.type(), column));
    }
    Scan scan = new Scan(table, fields, Literal.TRUE, List.copyOf(fields.keySet()));
    Projector projector = new Projector(scan, allocator);
    List<Column> converted = projector.addAll(values);
    return new Bound(projector.build(), converted);
  }

  @SuppressWarnings("deprecation") // Most producers still write rows of literals.
  private Relation virtualTable(ReadRel.VirtualTable table, List<Field> schema) {
    Refusal.require(
        table.getValuesCount() == 0 || table.getExpressionsCount() == 0,
        "A virtual_table has both values and expressions");
    ExpressionBinder expressions = relations.expressions(List.of());
    List<List<Expression>> rows = new ArrayList<>();
    for (var row : table.getValuesList()) {
      rows.add(conform(row.getFieldsList().stream().map(Literals::bind).toList(), schema));
    }
    for (var row : table.getExpressionsList()) {
      rows.add(conform(expressions.bindAll(row.getFieldsList()), schema));
    }
    // Each run of literal rows is one relation, and each computed row another.
    List<Relation> parts = new ArrayList<>();
    List<List<Value>> run = new ArrayList<>();
    for (List<Expression> row : rows) {
      if (row.stream().allMatch(Literal.class::isInstance)) {
        run.add(row.stream().map(value -> ((Literal) value).value()).toList());
        continue;
      }
      if (!run.isEmpty()) {
        parts.add(new Values(columns(schema), List.copyOf(run)));
        run.clear();
      }
      parts.add(computedRow(row, schema));
    }
    if (!run.isEmpty() || parts.isEmpty()) {
      parts.add(new Values(columns(schema), List.copyOf(run)));
    }
    return parts.size() == 1 ? parts.getFirst() : new UnionAll(parts, columns(schema));
  }

  private Relation computedRow(List<Expression> row, List<Field> schema) {
    relations.context().subtrees().count(1);
    return new Project(
        new Values(List.of(), List.of(List.of())),
        IntStream.range(0, row.size())
            .mapToObj(index -> new Assignment(column(schema.get(index)), row.get(index)))
            .toList());
  }

  private static List<Expression> conform(List<? extends Expression> row, List<Field> schema) {
    if (row.size() != schema.size()) {
      throw Refusal.invalid(
          "A virtual_table's row has %d fields, and its base_schema %d"
              .formatted(row.size(), schema.size()));
    }
    return Casts.to(schema.stream().map(Field::type).toList(), row);
  }

  private List<Column> columns(List<Field> schema) {
    return schema.stream().map(this::column).toList();
  }

  private Column column(Field field) {
    return allocator.newColumn(field.name(), field.type());
  }
}
