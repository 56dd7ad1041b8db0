package dev.narrows.translator.sql.substrait;

import com.google.protobuf.Any;
import dev.narrows.extensions.NarrowsRelation;
import dev.narrows.extensions.proto.ReadOptions;
import dev.narrows.translator.sql.algebra.Expressions;
import dev.narrows.translator.sql.algebra.FileScan;
import dev.narrows.translator.sql.algebra.GroupBy;
import dev.narrows.translator.sql.algebra.Operation;
import dev.narrows.translator.sql.algebra.Reinterpreted;
import dev.narrows.translator.sql.algebra.Rows;
import dev.narrows.translator.sql.algebra.SetOperation;
import dev.narrows.translator.sql.algebra.SharedQuery;
import dev.narrows.translator.sql.algebra.TypeConversion;
import dev.narrows.translator.sql.algebra.Types;
import dev.narrows.translator.sql.algebra.Unnest;
import dev.narrows.translator.sql.algebra.WorkingTable;
import dev.narrows.translator.sql.error.Budget;
import io.substrait.expression.AggregateFunctionInvocation;
import io.substrait.expression.EnumArg;
import io.substrait.expression.Expression;
import io.substrait.isthmus.ConverterProvider;
import io.substrait.isthmus.SubstraitRelVisitor;
import io.substrait.isthmus.expression.RexExpressionConverter;
import io.substrait.relation.Aggregate;
import io.substrait.relation.LocalFiles;
import io.substrait.relation.Project;
import io.substrait.relation.Rel;
import io.substrait.relation.Set;
import io.substrait.relation.VirtualTableScan;
import io.substrait.relation.files.FileFormat;
import io.substrait.relation.files.FileOrFiles;
import io.substrait.relation.files.FileOrFiles.PathType;
import io.substrait.type.NamedStruct;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;

/** Isthmus's conversion of relations, with our own relations and expressions added. */
final class RelationConverter extends SubstraitRelVisitor {
  private final Budget budget = new Budget();
  private final ExpressionConverter expressions = new ExpressionConverter(this);

  private final Subtrees subtrees;

  RelationConverter(Subtrees subtrees) {
    super(new WithoutFunctionMatching());
    this.subtrees = subtrees;
  }

  @Override
  public Rel apply(RelNode relation) {
    return budget.relation(() -> super.apply(relation));
  }

  @Override
  protected Expression toExpression(RexNode expression) {
    return budget.expression(() -> expressions.convert(expression));
  }

  @Override
  public Rel visitOther(RelNode relation) {
    return switch (relation) {
      case Rows rows -> virtualTable(rows);
      case FileScan files -> localFiles(files);
      case GroupBy groupBy -> aggregate(groupBy);
      case SetOperation set ->
          Set.builder()
              .setOp(set.operator())
              .inputs(set.getInputs().stream().map(this::apply).toList())
              .build();
      case SharedQuery shared ->
          shared.isReused() ? subtrees.referenceTo(shared, this::apply) : apply(shared.getInput());
      case Reinterpreted special ->
          ExtensionRelations.around(apply(special.getInput()), special.meaning());
      case Unnest unnest ->
          ExtensionRelations.around(
              Project.builder()
                  .input(apply(unnest.getInput()))
                  .expressions(unnest.calls().stream().map(this::toExpression).toList())
                  .build(),
              NarrowsRelation.UNNEST);
      case WorkingTable table ->
          ExtensionRelations.workingTable(typeConverter.toNamedStruct(table.getRowType()));
      default -> super.visitOther(relation);
    };
  }

  private Rel localFiles(FileScan files) {
    return LocalFiles.builder()
        .initialSchema(typeConverter.toNamedStruct(files.getRowType()))
        .addItems(
            FileOrFiles.builder()
                .pathType(files.mayBeGlob() ? PathType.URI_PATH_GLOB : PathType.URI_PATH)
                .path(files.files().location())
                .fileFormat(format(files.files().options()))
                .partitionIndex(0)
                .start(0)
                .length(0)
                .build())
        .build();
  }

  /** The standard's own form, where it has one. Without options, each file's name tells. */
  private static Optional<FileFormat> format(ReadOptions options) {
    if (options.getOptionsCount() == 0) {
      return Optional.empty();
    }
    return Optional.of(
        switch (options.getOptionsCount() == 1 ? options.getOptions(0).getValue() : "") {
          case "parquet" -> FileFormat.ParquetReadOptions.builder().build();
          case "orc" -> FileFormat.OrcReadOptions.builder().build();
          case "arrow" -> FileFormat.ArrowReadOptions.builder().build();
          default -> FileFormat.Extension.builder().extension(Any.pack(options)).build();
        });
  }

  private Rel virtualTable(Rows rows) {
    NamedStruct schema = typeConverter.toNamedStruct(rows.getRowType());
    var table = VirtualTableScan.builder().initialSchema(schema);
    for (List<RexNode> row : rows.values()) {
      var fields = Expression.NestedStruct.builder();
      for (int column = 0; column < row.size(); column++) {
        boolean nullable = schema.struct().fields().get(column).nullable();
        fields.addFields(LiteralWriter.write((RexLiteral) row.get(column), nullable));
      }
      table.addRows(fields.build());
    }
    return table.build();
  }

  private Rel aggregate(GroupBy groupBy) {
    var aggregate = Aggregate.builder().input(apply(groupBy.getInput()));
    List<Expression> keys = groupBy.keys().stream().map(this::toExpression).toList();
    for (List<Integer> set : groupBy.sets()) {
      aggregate.addGroupings(
          Aggregate.Grouping.builder().expressions(set.stream().map(keys::get).toList()).build());
    }
    groupBy.measures().forEach(measure -> aggregate.addMeasures(measure(measure)));
    if (groupBy.sets().size() > 1) {
      // Substrait puts the set's number last.
      int last = keys.size() + groupBy.measures().size();
      List<Integer> order = new ArrayList<>(IntStream.range(0, last).boxed().toList());
      order.add(keys.size(), last);
      aggregate.remap(Rel.Remap.of(order));
    }
    return aggregate.build();
  }

  private Aggregate.Measure measure(RexNode call) {
    var measure = (Operation.Measure) Objects.requireNonNull(Expressions.operationOf(call));
    List<RexNode> arguments = new ArrayList<>(Expressions.operandsOf(call));
    var result = Aggregate.Measure.builder();
    if (measure.filtered()) {
      result.preMeasureFilter(toExpression(arguments.removeLast()));
    }
    List<Expression.SortField> sorts = new ArrayList<>();
    for (Operation.Direction direction : measure.order().reversed()) {
      sorts.addFirst(sortField(toExpression(arguments.removeLast()), direction));
    }
    return result
        .function(
            AggregateFunctionInvocation.builder()
                .declaration(Declarations.aggregate(measure.function(), arguments))
                .addAllArguments(
                    measure.function().enumArguments().stream().map(EnumArg::of).toList())
                .addAllArguments(arguments.stream().map(this::toExpression).toList())
                .sort(sorts)
                .options(Declarations.options(measure.function()))
                .outputType(typeConverter.toSubstrait(call.getType()))
                .aggregationPhase(Expression.AggregationPhase.INITIAL_TO_RESULT)
                .invocation(
                    measure.distinct()
                        ? Expression.AggregationInvocation.DISTINCT
                        : Expression.AggregationInvocation.ALL)
                .build())
        .build();
  }

  private static Expression.SortField sortField(Expression key, Operation.Direction direction) {
    return Expression.SortField.builder()
        .expr(key)
        .direction(WindowWriter.direction(direction))
        .build();
  }

  /** Analysis has chosen every function, so Isthmus's matchers, slow to build, are left out. */
  private static final class WithoutFunctionMatching extends ConverterProvider {
    WithoutFunctionMatching() {
      super(Types.FACTORY, PlanWriter.NO_EXTENSIONS, null, null, null, TypeConversion.ISTHMUS);
    }

    @Override
    public RexExpressionConverter getRexExpressionConverter(SubstraitRelVisitor relations) {
      return new RexExpressionConverter(relations, List.of(), null, TypeConversion.ISTHMUS);
    }
  }
}
