package dev.narrows.executor.substrait;

import com.google.common.collect.Streams;
import com.google.protobuf.Any;
import com.google.protobuf.InvalidProtocolBufferException;
import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.plan.Column;
import dev.narrows.executor.plan.ColumnAllocator;
import dev.narrows.executor.plan.Expression.Literal;
import dev.narrows.executor.plan.Relation.Recursion;
import dev.narrows.executor.plan.Relation.Scan;
import dev.narrows.executor.plan.Relation.WorkingTable;
import dev.narrows.executor.plan.Table;
import dev.narrows.executor.type.Field;
import dev.narrows.executor.type.FieldPath;
import dev.narrows.executor.type.Type;
import dev.narrows.extensions.NarrowsRelation;
import dev.narrows.extensions.proto.Input;
import io.substrait.proto.ExtensionSingleRel;
import io.substrait.proto.JoinRel;
import io.substrait.proto.Rel;
import io.substrait.proto.RelCommon;
import io.substrait.proto.SetRel;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Binds our own relations, which {@code relations_narrows.proto} describes. */
final class ExtensionBinder {
  private final RelationBinder relations;
  private final ColumnAllocator allocator;

  ExtensionBinder(RelationBinder relations) {
    this.relations = relations;
    allocator = relations.allocator();
  }

  Bound bind(ExtensionSingleRel extension) {
    Rel input = extension.getInput();
    NarrowsRelation kind = kindOf(extension.getDetail());
    if (kind == NarrowsRelation.LATERAL
        && input.hasCross()
        && isDirect(input.getCross().getCommon())) {
      return new JoinBinder(relations)
          .bindLateral(
              JoinRel.newBuilder()
                  .setType(JoinRel.JoinType.JOIN_TYPE_INNER)
                  .setLeft(input.getCross().getLeft())
                  .setRight(input.getCross().getRight())
                  .build());
    }
    if (kind == NarrowsRelation.LATERAL
        && input.hasJoin()
        && isDirect(input.getJoin().getCommon())) {
      return new JoinBinder(relations).bindLateral(input.getJoin());
    }
    if (kind == NarrowsRelation.UNNEST
        && input.hasProject()
        && isDirect(input.getProject().getCommon())) {
      return new UnnestBinder(relations).bind(input.getProject());
    }
    if (kind == NarrowsRelation.RECURSION
        && input.hasSet()
        && isDirect(input.getSet().getCommon())) {
      return recursion(input.getSet());
    }
    throw Refusal.invalid(
        "The input of the extension "
            + kind.messageName()
            + " is of the wrong kind, or has an emit");
  }

  Bound table(Any detail, List<Field> schema) {
    return detail.is(Input.class) ? input(detail, schema) : workingTable(detail, schema);
  }

  private Bound workingTable(Any detail, List<Field> schema) {
    WorkingTable lastRound = relations.context().lastRound();
    if (kindOf(detail) != NarrowsRelation.WORKING_TABLE || lastRound == null) {
      throw Refusal.invalid(
          "An extension_table must be a WorkingTable in the second input of a Recursion");
    }
    List<Column> output = lastRound.output().stream().map(allocator::copyOf).toList();
    Refusal.require(
        schema.size() == output.size(), "A WorkingTable must have its Recursion's fields");
    Projector projector = new Projector(new WorkingTable(lastRound.table(), output), allocator);
    List<Column> fields =
        projector.addAll(Casts.to(schema.stream().map(Field::type).toList(), output));
    return new Bound(projector.build(), fields);
  }

  private Bound input(Any detail, List<Field> schema) {
    Table table = relations.context().catalog().input(inputOf(detail).getIndex());
    List<Type> stored = table.fields().stream().map(Field::type).toList();
    List<Type> wanted = schema.stream().map(Field::type).toList();
    if (!convertLosslessly(stored, wanted)) {
      throw new QueryException(
          ErrorCode.SCHEMA_MISMATCH,
          "The plan reads %s as %s, but it is %s".formatted(table.name(), wanted, stored));
    }
    Map<Column, FieldPath> paths = new LinkedHashMap<>();
    for (int position = 0; position < stored.size(); position++) {
      paths.put(
          allocator.newColumn(schema.get(position).name(), stored.get(position)),
          FieldPath.of(position));
    }
    List<Column> output = List.copyOf(paths.keySet());
    Projector projector = new Projector(new Scan(table, paths, Literal.TRUE, output), allocator);
    List<Column> fields = projector.addAll(Casts.to(wanted, output));
    return new Bound(projector.build(), fields);
  }

  /** The default message if the detail is of another kind. */
  static Input inputOf(Any detail) {
    try {
      return detail.is(Input.class) ? detail.unpack(Input.class) : Input.getDefaultInstance();
    } catch (InvalidProtocolBufferException _) {
      throw Refusal.invalid(
          "The detail of an extension_table is not the Input that it claims to be");
    }
  }

  /** The fields of structs match by position. */
  private static boolean convertLosslessly(List<Type> left, List<Type> right) {
    return left.size() == right.size()
        && Streams.zip(
                left.stream(),
                right.stream(),
                (one, other) ->
                    (one instanceof Type.Nested outer && other instanceof Type.Nested otherOuter)
                        ? outer.hasShapeOf(otherOuter)
                            && convertLosslessly(outer.children(), otherOuter.children())
                        : Casts.isLossless(one, other))
            .allMatch(Boolean::booleanValue);
  }

  private Bound recursion(SetRel union) {
    boolean distinct = union.getOp() == SetRel.SetOp.SET_OP_UNION_DISTINCT;
    Refusal.require(
        union.getInputsCount() == 2 && (distinct || union.getOp() == SetRel.SetOp.SET_OP_UNION_ALL),
        "A Recursion must be a union of two inputs");
    Bound initial = relations.bind(union.getInputs(0));
    List<Column> output = initial.fields().stream().map(allocator::copyOf).toList();
    Column table = allocator.newColumn("round", Type.BOOLEAN);
    Bound step = relations.inStep(new WorkingTable(table, output)).bind(union.getInputs(1));
    Refusal.require(
        !output.isEmpty() && step.fields().size() == output.size(),
        "The inputs of a Recursion must have the same number of fields, and at least one");
    List<Type> types = Column.typesOf(output);
    return new Bound(
        new Recursion(
            table,
            Projector.exactly(initial.relation(), initial.fields(), allocator),
            Projector.exactly(step.relation(), Casts.to(types, step.fields()), allocator),
            distinct,
            output));
  }

  private static boolean isDirect(RelCommon common) {
    return !common.hasEmit();
  }

  private static NarrowsRelation kindOf(Any detail) {
    return NarrowsRelation.ofTypeUrl(detail.getTypeUrl())
        .filter(_ -> detail.getValue().isEmpty())
        .orElseThrow(
            () ->
                QueryException.unsupported("The extension relation '" + detail.getTypeUrl() + "'"));
  }
}
