package dev.narrows.executor.format.parquet;

import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.format.TypeWidener;
import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.type.Field;
import dev.narrows.executor.type.PhysicalType;
import dev.narrows.executor.type.Type;
import dev.narrows.executor.vector.VectorBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Matches the nodes of a schema with the types that are wanted of them. */
final class SchemaMatch {
  private final Conventions conventions;

  SchemaMatch(Conventions conventions) {
    this.conventions = conventions;
  }

  /**
   * The node at the end of a path; null if it is missing, and an earlier one if that is no group.
   */
  @Nullable SchemaNode follow(SchemaNode field, List<String> members) {
    SchemaNode node = field;
    for (String name : members) {
      switch (node) {
        case SchemaNode.Group group -> node = conventions.member(group, name);
        case SchemaNode.Refused _ -> {}
        case ParquetColumn leaf when leaf.untyped() -> node = null;
        default -> throw mismatch(node, "a struct");
      }
      if (node == null) {
        return null;
      }
    }
    return node;
  }

  /** The leaves whose values a reader of the node as that type decodes. */
  Stream<ParquetColumn> leavesOf(@Nullable SchemaNode node, Type type) {
    return switch (node) {
      case null -> Stream.empty();
      case SchemaNode.Group group
          when type instanceof Type.Struct(List<Field> fields)
              && !type.equals(group.field().type()) ->
          fields.stream()
              .flatMap(field -> leavesOf(conventions.member(group, field.name()), field.type()));
      case SchemaNode.Repeated list when type instanceof Type.ListOf(Type element) ->
          leavesOf(list.element(), element);
      default -> node.leaves();
    };
  }

  /** Nothing is allocated or reserved until the assembler reads. */
  Assembler assembler(SchemaNode node, Type type, MemoryBudget memory) {
    return switch (node) {
      case SchemaNode.Refused refused -> throw QueryException.unsupported(refused.what());
      case ParquetColumn leaf -> leaf(leaf, type, memory);
      case SchemaNode.Group group when type instanceof Type.Struct struct ->
          struct(group, struct, group.field().type().equals(struct), memory);
      case SchemaNode.Repeated repeated ->
          new Assembler.OfList(
              repeated,
              element(repeated, type, memory),
              new BitmapBuilder(memory),
              new VectorBuffer(memory));
      default -> throw mismatch(node, type);
    };
  }

  private Assembler leaf(ParquetColumn stored, Type type, MemoryBudget memory) {
    ParquetColumn leaf = conventions.decodedFor(stored, type);
    if (leaf != null && leaf.untyped()) {
      return nulls(type, leaf.nesting(), leaf, memory);
    }
    if (leaf == null || !TypeWidener.widens(leaf.field().type(), type)) {
      throw mismatch(stored, type);
    }
    return new Assembler.OfLeaf(
        new ChunkReader(leaf, ValueDecoder.of(leaf, memory), memory),
        new TypeWidener(leaf.field().type(), type, leaf.field().name(), memory));
  }

  private Assembler element(SchemaNode.Repeated node, Type type, MemoryBudget memory) {
    boolean isMap = node.field().type() instanceof Type.MapOf;
    return switch (type) {
      case Type.ListOf list when !isMap -> assembler(node.element(), list.element(), memory);
      case Type.MapOf map when isMap ->
          struct((SchemaNode.Group) node.element(), map.entry(), true, memory);
      default -> throw mismatch(node, type);
    };
  }

  /** Members go by their places in a map, and in a struct of just its type. */
  private Assembler struct(
      SchemaNode.Group group, Type.Struct type, boolean byPlace, MemoryBudget memory) {
    List<@Nullable Assembler> members = new ArrayList<>();
    Assembler guide = null;
    for (Field field : type.fields()) {
      SchemaNode node =
          byPlace ? group.members().get(members.size()) : conventions.member(group, field.name());
      Assembler member = node == null ? null : assembler(node, field.type(), memory);
      members.add(member);
      guide = guide == null ? member : guide;
    }
    return new Assembler.OfStruct(
        type,
        group.nesting(),
        members,
        guide == null ? nulls(type, group.nesting(), cheapestLeaf(group), memory) : guide,
        new BitmapBuilder(memory),
        new VectorBuffer(memory));
  }

  private static Assembler nulls(
      Type type, Nesting nesting, ParquetColumn leaf, MemoryBudget memory) {
    return new Assembler.OfNulls(
        type, nesting, new ChunkReader(leaf, null, memory), new VectorBuffer(memory));
  }

  private static ParquetColumn cheapestLeaf(SchemaNode.Group group) {
    return group
        .leaves()
        .min(
            Comparator.comparingInt((ParquetColumn leaf) -> leaf.nesting().repetition())
                .thenComparing(leaf -> leaf.field().type().physical() == PhysicalType.BYTES))
        .orElseThrow(
            () -> QueryException.unsupported("Every type in the struct " + group.field().name()));
  }

  private static QueryException mismatch(SchemaNode node, Object wanted) {
    return new QueryException(
        ErrorCode.SCHEMA_MISMATCH,
        "it has %s as %s, which cannot be read as %s"
            .formatted(node.field().name(), node.field().type(), wanted));
  }
}
