package dev.narrows.executor.input;

import dev.narrows.executor.format.ColumnRequest;
import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.plan.Column;
import dev.narrows.executor.type.Field;
import dev.narrows.executor.type.FieldPath;
import dev.narrows.executor.type.Type;
import dev.narrows.executor.vector.Batch;
import dev.narrows.executor.vector.BytesVector;
import dev.narrows.executor.vector.ListVector;
import dev.narrows.executor.vector.Selection;
import dev.narrows.executor.vector.StructVector;
import dev.narrows.executor.vector.Vector;
import dev.narrows.executor.vector.VectorBatch;
import dev.narrows.executor.vector.VectorBuffer;
import dev.narrows.executor.vector.packed.Unpacker;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * A batch of stored rows, as the columns that a scan asks for. Each is unpacked when first read.
 */
final class InputColumns implements Batch {
  private final List<Field> fields;
  private final List<ColumnRequest> requests;
  private final MemoryBudget memory;
  private final Map<Integer, Unpacker> unpackers = new HashMap<>();
  private final VectorBuffer flattened;

  /** By field, since several columns may be members of one struct. */
  private final Map<Integer, Vector> unpacked = new HashMap<>();

  private Batch stored = new VectorBatch(0);

  InputColumns(List<Field> fields, List<ColumnRequest> requests, MemoryBudget memory) {
    this.fields = fields;
    this.requests = requests;
    this.memory = memory;
    flattened = new VectorBuffer(memory);
  }

  static List<ColumnRequest> requests(Collection<Column> columns, Map<Column, FieldPath> paths) {
    return columns.stream()
        .map(column -> new ColumnRequest(Objects.requireNonNull(paths.get(column)), column.type()))
        .toList();
  }

  Batch of(Batch newStored) {
    stored = newStored;
    unpacked.clear();
    return this;
  }

  @Override
  public int size() {
    return stored.size();
  }

  @Override
  public Vector column(int channel) {
    ColumnRequest request = requests.get(channel);
    int field = request.path().field();
    Type type = fields.get(field).type();
    if (!(type instanceof Type.Nested)) {
      return stored.column(field);
    }
    Vector values = unpacked.computeIfAbsent(field, this::unpack);
    for (String member : request.path().members()) {
      Type.Struct struct = (Type.Struct) type;
      int position = positionOf(member, struct);
      values = ((StructVector) values).fields()[position];
      type = struct.fields().get(position).type();
    }
    return narrow(values, type, request.type());
  }

  @Override
  public Vector gather(int channel, Selection rows, VectorBuffer buffer) {
    int field = requests.get(channel).path().field();
    return fields.get(field).type() instanceof Type.Nested
        ? column(channel).gather(rows, buffer)
        : stored.gather(field, rows, buffer);
  }

  private Vector unpack(int field) {
    BytesVector packed = (BytesVector) stored.column(field).flatten(size(), flattened);
    return unpackers
        .computeIfAbsent(field, _ -> new Unpacker(fields.get(field).type(), memory))
        .unpack(packed, size());
  }

  /** The values with only those fields of their structs that the wanted type has. */
  private static Vector narrow(Vector values, Type type, Type wanted) {
    if (type.equals(wanted)) {
      return values;
    }
    if (values instanceof ListVector lists) {
      Type element = ((Type.Nested) type).children().getFirst();
      Type wantedElement = ((Type.Nested) wanted).children().getFirst();
      return lists.withElements(narrow(lists.elements(), element, wantedElement));
    }
    StructVector structs = (StructVector) values;
    Type.Struct struct = (Type.Struct) type;
    List<Vector> kept = new ArrayList<>();
    for (Field field : ((Type.Struct) wanted).fields()) {
      int position = positionOf(field.name(), struct);
      kept.add(
          narrow(structs.fields()[position], struct.fields().get(position).type(), field.type()));
    }
    return new StructVector(kept.toArray(Vector[]::new), structs.nulls());
  }

  private static int positionOf(String name, Type.Struct struct) {
    return struct.fields().stream().map(Field::name).toList().indexOf(name);
  }
}
