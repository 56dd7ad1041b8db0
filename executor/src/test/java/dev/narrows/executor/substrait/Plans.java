package dev.narrows.executor.substrait;

import dev.narrows.executor.plan.Catalog;
import dev.narrows.executor.plan.Column;
import dev.narrows.executor.plan.ColumnAllocator;
import dev.narrows.executor.plan.ColumnStatistics;
import dev.narrows.executor.plan.Location;
import dev.narrows.executor.plan.Query;
import dev.narrows.executor.plan.SparkFiles;
import dev.narrows.executor.plan.Table;
import dev.narrows.executor.type.Field;
import dev.narrows.executor.type.FieldPath;
import dev.narrows.executor.type.Type;
import dev.narrows.executor.vector.Batch;
import io.substrait.proto.AggregateFunction;
import io.substrait.proto.AggregateRel;
import io.substrait.proto.Expression;
import io.substrait.proto.FunctionArgument;
import io.substrait.proto.JoinRel;
import io.substrait.proto.Plan;
import io.substrait.proto.Rel;
import io.substrait.proto.SetRel;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SequencedMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Builds small plans over the tables t(a, b), s(c, d) and u(e, f), whose columns are integers. */
public final class Plans {
  private static final List<String> FUNCTIONS =
      List.of(
          "equal", "lt", "and", "or", "not", "between", "nullif", "divide", "count", "sum", "avg",
          "max");

  private static final Map<String, Table> TABLES =
      Map.of(
          "t",
          table("t", "a", "b"),
          "s",
          table("s", "c", "d"),
          "u",
          table("u", "e", "f"),
          "n",
          nestedTable());

  private static final Catalog CATALOG =
      new Catalog() {
        @Override
        public List<String> tableNames() {
          return List.copyOf(TABLES.keySet());
        }

        @Override
        public Table table(String name) {
          return Objects.requireNonNull(TABLES.get(name));
        }

        @Override
        public Table files(List<Location> locations) {
          return table(locations.getFirst().path());
        }

        @Override
        public Table files(SparkFiles files) {
          return new EmptyTable(files.name(), files.dataFields());
        }
      };

  private record EmptyTable(String name, List<Field> fields) implements Table {
    @Override
    public long rowCount() {
      return 0;
    }

    @Override
    public ColumnStatistics statistics(FieldPath path, Type type) {
      return new ColumnStatistics(0, 0, 0, 0, Integer.BYTES, false);
    }

    @Override
    public List<Batch> sample(SequencedMap<Column, FieldPath> columns) {
      return List.of();
    }
  }

  private Plans() {}

  private static Table table(String name, String first, String second) {
    return new EmptyTable(
        name, List.of(new Field(first, Type.INTEGER), new Field(second, Type.INTEGER)));
  }

  private static Table nestedTable() {
    Type point = new Type.Struct(table("point", "x", "y").fields());
    return new EmptyTable(
        "n",
        List.of(
            new Field("p", point),
            new Field("list", new Type.ListOf(point)),
            new Field("map", new Type.MapOf(Type.STRING, point))));
  }

  public static Query bind(Plan plan, ColumnAllocator allocator) {
    return Binder.bind(plan, CATALOG, new ContextVariables(plan), allocator);
  }

  /** A plan whose result has so many fields. */
  public static Plan plan(int width, Rel root) {
    Plan.Builder plan = Plan.newBuilder();
    plan.addExtensionUrnsBuilder()
        .setExtensionUrnAnchor(1)
        .setUrn("extension:io.substrait:functions_arithmetic");
    for (int anchor = 0; anchor < FUNCTIONS.size(); anchor++) {
      plan.addExtensionsBuilder()
          .getExtensionFunctionBuilder()
          .setExtensionUrnReference(1)
          .setFunctionAnchor(anchor)
          .setName(FUNCTIONS.get(anchor) + ":any");
    }
    plan.addRelationsBuilder()
        .getRootBuilder()
        .setInput(root)
        .addAllNames(Collections.nCopies(width, "name"));
    return plan.build();
  }

  public static Rel read(String table) {
    return read(table, CATALOG.table(table).fields());
  }

  public static Rel read(String table, List<Field> schema) {
    Rel.Builder rel = Rel.newBuilder();
    rel.getReadBuilder()
        .setBaseSchema(SubstraitTypes.schema(schema))
        .getNamedTableBuilder()
        .addNames(table);
    return rel.build();
  }

  public static Rel filter(Rel input, Expression condition) {
    Rel.Builder rel = Rel.newBuilder();
    rel.getFilterBuilder().setInput(input).setCondition(condition);
    return rel.build();
  }

  /** Emits only the expressions, from an input of so many fields. */
  public static Rel select(Rel input, int width, Expression... expressions) {
    Rel.Builder rel = Rel.newBuilder();
    rel.getProjectBuilder()
        .setInput(input)
        .addAllExpressions(List.of(expressions))
        .getCommonBuilder()
        .getEmitBuilder()
        .addAllOutputMapping(IntStream.range(width, width + expressions.length).boxed().toList());
    return rel.build();
  }

  public static Rel join(JoinRel.JoinType type, Rel left, Rel right, Expression condition) {
    Rel.Builder rel = Rel.newBuilder();
    rel.getJoinBuilder().setType(type).setLeft(left).setRight(right).setExpression(condition);
    return rel.build();
  }

  public static Rel set(SetRel.SetOp operation, Rel... inputs) {
    Rel.Builder rel = Rel.newBuilder();
    rel.getSetBuilder().setOp(operation).addAllInputs(List.of(inputs));
    return rel.build();
  }

  public static Rel limit(Rel input, int count) {
    Rel.Builder rel = Rel.newBuilder();
    rel.getFetchBuilder().setInput(input).setCountExpr(integer(count));
    return rel.build();
  }

  public static Rel aggregate(Rel input, List<Expression> keys, AggregateFunction... measures) {
    Rel.Builder rel = Rel.newBuilder();
    AggregateRel.Builder aggregate = rel.getAggregateBuilder();
    aggregate.setInput(input).addAllGroupingExpressions(keys);
    aggregate
        .addGroupingsBuilder()
        .addAllExpressionReferences(IntStream.range(0, keys.size()).boxed().toList());
    for (AggregateFunction measure : measures) {
      aggregate.addMeasuresBuilder().setMeasure(measure);
    }
    return rel.build();
  }

  public static AggregateFunction measure(String name, Expression... arguments) {
    return AggregateFunction.newBuilder()
        .setFunctionReference(FUNCTIONS.indexOf(name))
        .addAllArguments(arguments(arguments))
        .build();
  }

  public static AggregateFunction distinct(String name, Expression argument) {
    return measure(name, argument).toBuilder()
        .setInvocation(AggregateFunction.AggregationInvocation.AGGREGATION_INVOCATION_DISTINCT)
        .build();
  }

  public static Expression call(String name, Expression... arguments) {
    Expression.Builder call = Expression.newBuilder();
    call.getScalarFunctionBuilder()
        .setFunctionReference(FUNCTIONS.indexOf(name))
        .addAllArguments(arguments(arguments));
    return call.build();
  }

  public static Expression field(int position) {
    Expression.Builder field = Expression.newBuilder();
    field.getSelectionBuilder().getRootReferenceBuilder();
    field
        .getSelectionBuilder()
        .getDirectReferenceBuilder()
        .getStructFieldBuilder()
        .setField(position);
    return field.build();
  }

  public static Expression outer(int steps, int position) {
    Expression.Builder field = field(position).toBuilder();
    field.getSelectionBuilder().getOuterReferenceBuilder().setStepsOut(steps);
    return field.build();
  }

  public static Expression integer(int value) {
    return Expression.newBuilder()
        .setLiteral(Expression.Literal.newBuilder().setI32(value))
        .build();
  }

  public static Expression when(Expression condition, Expression result) {
    Expression.Builder choice = Expression.newBuilder();
    choice.getIfThenBuilder().addIfsBuilder().setIf(condition).setThen(result);
    return choice.build();
  }

  public static Expression scalar(Rel input) {
    Expression.Builder subquery = Expression.newBuilder();
    subquery.getSubqueryBuilder().getScalarBuilder().setInput(input);
    return subquery.build();
  }

  public static Expression exists(Rel input) {
    Expression.Builder subquery = Expression.newBuilder();
    subquery
        .getSubqueryBuilder()
        .getSetPredicateBuilder()
        .setPredicateOp(Expression.Subquery.SetPredicate.PredicateOp.PREDICATE_OP_EXISTS)
        .setTuples(input);
    return subquery.build();
  }

  public static Expression in(Expression needle, Rel haystack) {
    Expression.Builder subquery = Expression.newBuilder();
    subquery.getSubqueryBuilder().getInPredicateBuilder().addNeedles(needle).setHaystack(haystack);
    return subquery.build();
  }

  private static List<FunctionArgument> arguments(Expression... values) {
    return Stream.of(values)
        .map(value -> FunctionArgument.newBuilder().setValue(value).build())
        .toList();
  }
}
