package dev.narrows.spark.translator.plan;

import dev.narrows.spark.translator.expression.PlanScope;
import dev.narrows.spark.translator.expression.Scala;
import dev.narrows.spark.translator.expression.Switches;
import dev.narrows.spark.translator.expression.Term;
import dev.narrows.spark.translator.expression.Unsupported;
import dev.narrows.spark.translator.relation.Aggregates;
import dev.narrows.spark.translator.relation.Conjuncts;
import dev.narrows.spark.translator.relation.FileAccess;
import dev.narrows.spark.translator.relation.FileScan;
import dev.narrows.spark.translator.relation.Generators;
import dev.narrows.spark.translator.relation.Joins;
import dev.narrows.spark.translator.relation.Scans;
import dev.narrows.spark.translator.relation.Sources;
import dev.narrows.spark.translator.relation.Step;
import dev.narrows.spark.translator.relation.Steps;
import dev.narrows.spark.translator.relation.Windows;
import io.substrait.proto.Rel;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.AttributeSet;
import org.apache.spark.sql.catalyst.expressions.DynamicPruning;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.PlanExpression;
import org.apache.spark.sql.catalyst.expressions.ScalarSubquery;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.catalyst.plans.logical.Aggregate;
import org.apache.spark.sql.catalyst.plans.logical.BaseEvalPython;
import org.apache.spark.sql.catalyst.plans.logical.Expand;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.Generate;
import org.apache.spark.sql.catalyst.plans.logical.GlobalLimit;
import org.apache.spark.sql.catalyst.plans.logical.Join;
import org.apache.spark.sql.catalyst.plans.logical.LocalLimit;
import org.apache.spark.sql.catalyst.plans.logical.LocalRelation;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Offset;
import org.apache.spark.sql.catalyst.plans.logical.OneRowRelation;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.plans.logical.Range;
import org.apache.spark.sql.catalyst.plans.logical.RepartitionOperation;
import org.apache.spark.sql.catalyst.plans.logical.Sort;
import org.apache.spark.sql.catalyst.plans.logical.Union;
import org.apache.spark.sql.catalyst.plans.logical.Window;
import org.apache.spark.sql.catalyst.plans.logical.WindowGroupLimit;
import org.apache.spark.sql.execution.columnar.InMemoryRelation;
import org.apache.spark.sql.execution.datasources.PartitionedFile;
import org.apache.spark.sql.internal.SQLConf;
import scala.collection.immutable.Seq;

/** Translates a logical operator and all that it can below. What it can't becomes an input. */
public final class SubtreeTranslator {
  /** Keeps the reasons why operators stay in Spark. An operator that has one is not tried again. */
  public interface Refusals {
    Optional<String> of(LogicalPlan node);

    void record(LogicalPlan node, String reason);
  }

  private record Part(Operator operator, Shape shape) {}

  private final Switches switches;
  private final Refusals refusals;
  private final PlanBuilder builder;
  private final List<LogicalPlan> nodes = new ArrayList<>();
  private List<Operator> subqueries = new ArrayList<>();
  private final Set<FileAccess> access = new LinkedHashSet<>();
  private int inputs;
  private long fileBytes;

  private SubtreeTranslator(Switches switches, Refusals refusals) {
    this.switches = switches;
    this.refusals = refusals;
    builder = new PlanBuilder(switches, this::subquery);
  }

  /** Fails with {@link Unsupported} if the operator itself has to stay in Spark. */
  public static Subtree translate(LogicalPlan root, Switches switches, Refusals refusals) {
    SubtreeTranslator translator = new SubtreeTranslator(switches, refusals);
    Part part = translator.translate(root, root.outputSet());
    byte[] plan =
        PlanBuilder.finish(
            translator.builder.frame(Scala.list(root.output())), part.operator.rel());
    return new Subtree(
        part.operator,
        plan,
        part.shape,
        List.copyOf(translator.nodes),
        translator.fileBytes,
        List.copyOf(translator.access));
  }

  /** Whether Spark would send this side of a join to every task, and so shuffle neither side. */
  public static boolean isBroadcast(LogicalPlan side) {
    long threshold = SQLConf.get().autoBroadcastJoinThreshold();
    return side.stats().sizeInBytes().bigInteger().compareTo(BigInteger.valueOf(threshold)) <= 0;
  }

  private Part translate(LogicalPlan plan, AttributeSet wanted) {
    Optional<String> refusal = refusals.of(plan);
    if (refusal.isPresent()) {
      throw new Unsupported(refusal.get());
    }
    List<Operator> outer = subqueries;
    subqueries = new ArrayList<>();
    nodes.add(plan);
    try {
      Optional<FilteredFiles> scan = FilteredFiles.at(plan);
      return scan.isPresent() ? scan(scan.get(), wanted) : operator(plan);
    } finally {
      subqueries = outer;
    }
  }

  private Part translateOrSend(LogicalPlan plan) {
    try {
      return translateOrUndo(plan);
    } catch (Unsupported unsupported) {
      return isolated(plan).orElseGet(() -> send(plan, unsupported.getMessage()));
    }
  }

  private Part translateOrUndo(LogicalPlan plan) {
    int nodesBefore = nodes.size();
    int inputsBefore = inputs;
    long bytesBefore = fileBytes;
    try {
      return translate(plan, plan.outputSet());
    } catch (Unsupported unsupported) {
      nodes.subList(nodesBefore, nodes.size()).clear();
      inputs = inputsBefore;
      fileBytes = bytesBefore;
      throw unsupported;
    }
  }

  /** The operator, with what can't be translated moved below it. */
  private Optional<Part> isolated(LogicalPlan plan) {
    if (refusals.of(plan).isPresent()) {
      return Optional.empty();
    }
    try {
      return Isolation.of(plan, switches).map(this::translateOrUndo);
    } catch (Unsupported stillRefused) {
      return Optional.empty();
    }
  }

  private Part send(LogicalPlan plan, String reason) {
    refusals.record(plan, reason);
    List<Attribute> output = Scala.list(plan.output());
    Operator.Label label = builder.label(Operator.INPUT, output.toString());
    Rel rel = PlanBuilder.identified(Sources.input(inputs++, output), label);
    return new Part(new Operator(label, output, rel, List.of(), plan), Shape.INPUT);
  }

  private Part operator(LogicalPlan plan) {
    PlanScope scope = builder.scope();
    List<Attribute> output = Scala.list(plan.output());
    List<Attribute> input =
        plan.children().isEmpty() ? List.of() : Scala.list(plan.children().head().output());

    if (plan instanceof Project project) {
      return project(project);
    }
    if (plan instanceof Filter filter) {
      return filter(
          Conjuncts.of(filter.condition()), input, () -> inPlace(translateOrSend(filter.child())));
    }
    if (plan instanceof Aggregate aggregate) {
      return aggregate(aggregate, input);
    }
    if (plan instanceof Window window) {
      Step step = Windows.of(window, input, scope);
      return over(
          plan,
          "Window",
          step,
          shape -> shape.groupedBy(Scala.list(window.partitionSpec()), window.child()));
    }
    if (plan instanceof Join join) {
      return join(join);
    }
    if (plan instanceof Sort sort) {
      return over(
          plan,
          "Sort",
          Steps.sort(Scala.list(sort.order()), input, scope),
          shape -> sorted(sort, shape));
    }
    if (plan instanceof GlobalLimit limit) {
      return over(plan, "Limit", Steps.limit(limit.limitExpr()), Shape::gathered);
    }
    if (plan instanceof LocalLimit limit) {
      // A limit on the whole always lies above, so any that many rows will do.
      return over(plan, "Limit", Steps.limit(limit.limitExpr()), shape -> shape);
    }
    if (plan instanceof Offset offset) {
      return over(plan, "Limit", Steps.offset(offset.offsetExpr()), Shape::gathered);
    }
    if (plan instanceof Union) {
      return over(plan, "Union", Steps.union(), shape -> shape);
    }
    if (plan instanceof Expand expand) {
      List<List<Expression>> projections =
          Scala.<Seq<Expression>>list(expand.projections()).stream()
              .map(Scala::<Expression>list)
              .toList();
      return over(plan, "Expand", Steps.expand(projections, output, input, scope), shape -> shape);
    }
    if (plan instanceof Generate generate) {
      Step step =
          Generators.of(
              generate.generator(),
              generate.outer(),
              Scala.list(generate.requiredChildOutput()),
              input,
              scope);
      return over(plan, "Generate", step, shape -> shape);
    }
    if (plan instanceof WindowGroupLimit) {
      // The window and its filter are still above, and the engine prunes below them by itself.
      return over(plan, "WindowGroupLimit", Steps.NOTHING, shape -> shape);
    }
    if (plan instanceof RepartitionOperation repartition) {
      return over(
          plan,
          repartition.shuffle() ? "Repartition" : "Coalesce",
          Steps.NOTHING,
          shape -> repartitioned(repartition, shape));
    }
    return source(plan, output);
  }

  private Part source(LogicalPlan plan, List<Attribute> output) {
    if (plan instanceof Range range) {
      return over(
          plan, "Range", unused -> Sources.range(range, builder.scope()), shape -> Shape.SOURCE);
    }
    if (plan instanceof LocalRelation table) {
      return over(
          plan,
          "LocalRelation",
          unused -> Sources.rows(output, Scala.list(table.data())),
          shape -> Shape.SOURCE);
    }
    if (plan instanceof OneRowRelation) {
      return over(plan, "LocalRelation", unused -> Sources.oneRow(), shape -> Shape.SOURCE);
    }
    if (plan instanceof InMemoryRelation) {
      throw new Unsupported("Spark reads its own cache");
    }
    if (plan instanceof BaseEvalPython) {
      throw new Unsupported("A user-defined function runs in Spark");
    }
    throw Unsupported.of("The operator " + plan.nodeName());
  }

  private Part aggregate(Aggregate aggregate, List<Attribute> input) {
    List<Expression> keys = Scala.list(aggregate.groupingExpressions());
    Step step =
        Aggregates.of(keys, Scala.list(aggregate.aggregateExpressions()), input, builder.scope());
    Part part =
        over(
            aggregate,
            "Aggregate",
            step,
            shape -> keys.isEmpty() ? shape.gathered() : shape.groupedBy(keys, aggregate.child()));
    if (part.operator.children().stream().anyMatch(child -> child.input() != null)) {
      CheapAggregates.requireWorthwhile(aggregate);
    }
    return part;
  }

  private Part project(Project project) {
    LogicalPlan child = PythonArguments.computedBelow(project, switches).orElse(project.child());
    Optional<FilteredFiles> scan = FilteredFiles.at(child);
    List<Attribute> input =
        scan.map(files -> files.columns(project.references()))
            .orElseGet(() -> Scala.list(child.output()));
    Step step = Steps.project(Scala.list(project.projectList()), input, builder.scope());
    Part below = scan.isPresent() ? translate(child, project.references()) : translateOrSend(child);
    return assemble(
        "Project",
        details(project),
        Scala.list(project.output()),
        step,
        List.of(onlyCopiesRows(project, child) ? below : inPlace(below)),
        below.shape);
  }

  /**
   * Above a Python UDF, Spark would copy every row once more for a projection. That pays only if it
   * drops a value that may be long.
   */
  private static boolean onlyCopiesRows(Project project, LogicalPlan child) {
    return child instanceof BaseEvalPython
        && child
            .output()
            .forall(
                column ->
                    project.outputSet().contains(column) || UnsafeRow.isMutable(column.dataType()));
  }

  private Part filter(List<Expression> conjuncts, List<Attribute> input, Supplier<Part> child) {
    List<Expression> kept =
        conjuncts.stream().filter(conjunct -> !RuntimeFilters.isOne(conjunct)).toList();
    Step step = Steps.filter(kept, input, builder.scope());
    Part below = child.get();
    Shape shape =
        conjuncts.stream().anyMatch(DynamicPruning.class::isInstance)
            ? below.shape.awaitingJoin()
            : below.shape;
    return kept.isEmpty()
        ? new Part(below.operator, shape)
        : assemble("Filter", Conjuncts.all(kept).toString(), input, step, List.of(below), shape);
  }

  private Part scan(FilteredFiles scan, AttributeSet wanted) {
    switches.requireOperator("Scan");
    List<Attribute> columns = scan.columns(wanted);
    FileScan reader = Scans.of(scan.files(), columns);
    return filter(
        scan.rowFilters(),
        columns,
        () -> {
          List<PartitionedFile> files = scan.list();
          access.addAll(reader.access());
          fileBytes += files.stream().mapToLong(PartitionedFile::length).sum();
          Operator.Label label =
              builder.label(
                  "Scan",
                  "%s %s %s, files: %d"
                      .formatted(Scans.formatOf(scan.files()), scan.name(), columns, files.size()));
          return new Part(
              new Operator(
                  label,
                  columns,
                  PlanBuilder.identified(reader.read(files), label),
                  List.of(),
                  null),
              Shape.SOURCE);
        });
  }

  private Part join(Join join) {
    Step step = Joins.of(join, builder.scope());
    Part left = translateOrSend(join.left());
    Part right = translateOrSend(join.right());
    boolean prunesInput =
        Stream.of(left, right)
            .flatMap(side -> side.operator.inputs().stream())
            .anyMatch(
                input -> RuntimeFilters.prunePartitionsOf(Objects.requireNonNull(input.input())));
    if (prunesInput) {
      throw new Unsupported("Spark prunes the partitions of a table that it reads by this join");
    }
    boolean sends = left.shape.passesInput() || right.shape.passesInput();
    Shape shape =
        Shape.joined(
            left.shape,
            sends && isBroadcast(join.left()),
            right.shape,
            sends && isBroadcast(join.right()));
    return assemble(
        "Join", details(join), Scala.list(join.output()), step, List.of(left, right), shape);
  }

  private Term subquery(PlanExpression<?> expression) {
    if (!(expression instanceof ScalarSubquery scalar) || scalar.isCorrelated()) {
      throw Unsupported.of("This kind of subquery");
    }
    switches.requireOperator("Subquery");
    // The plan may be shared with other queries, and a copy takes no refusals to them.
    Operator rows = translateOrSend(scalar.plan().clone()).operator;
    subqueries.add(
        new Operator(
            builder.label("Subquery", scalar.toString()),
            rows.output(),
            rows.rel(),
            List.of(rows),
            null));
    io.substrait.proto.Expression.Builder value = io.substrait.proto.Expression.newBuilder();
    value.getSubqueryBuilder().getScalarBuilder().setInput(rows.rel());
    return new Term(value.build(), scalar.dataType());
  }

  private Part over(LogicalPlan plan, String name, Step step, UnaryOperator<Shape> reshape) {
    switches.requireOperator(name);
    List<Part> children =
        Scala.<LogicalPlan>list(plan.children()).stream().map(this::translateOrSend).toList();
    Shape shape = reshape.apply(Shape.of(children.stream().map(Part::shape).toList()));
    return assemble(name, details(plan), Scala.list(plan.output()), step, children, shape);
  }

  private Part assemble(
      String name,
      String details,
      List<Attribute> output,
      Step step,
      List<Part> parts,
      Shape shape) {
    switches.requireOperator(name);
    List<Operator> children = parts.stream().map(Part::operator).toList();
    Operator.Label label = builder.label(name, details);
    Rel rel =
        PlanBuilder.identified(step.over(children.stream().map(Operator::rel).toList()), label);
    // Subqueries were translated first, so their inputs have the lower numbers.
    List<Operator> shown = Stream.concat(subqueries.stream(), children.stream()).toList();
    return new Part(new Operator(label, output, rel, shown, null), shape);
  }

  /** A filter or a projection of Spark's rows is best done before they are sent. */
  private static Part inPlace(Part child) {
    if (child.operator.input() != null) {
      throw Unsupported.rowsFromSpark();
    }
    return child;
  }

  /** Where the partitions are ours to choose, one sort of all rows sorts each of them. */
  private static Shape sorted(Sort sort, Shape input) {
    boolean choosesPartitions =
        input.shuffles()
            && input.partitionedBy().isEmpty()
            && sort.child().outputOrdering().isEmpty();
    if (!sort.global() && !choosesPartitions) {
      throw new Unsupported("A sort within Spark's partitions runs in Spark");
    }
    return sort.global() ? input.groupedBy(List.of(), sort.child()) : input;
  }

  private static Shape repartitioned(RepartitionOperation repartition, Shape input) {
    if (!repartition.shuffle() || repartition.numPartitions() == 1) {
      return input.cutTo(repartition.numPartitions());
    }
    return input.repartitioned(Scala.list(repartition.expressions()));
  }

  private static String details(LogicalPlan plan) {
    return plan.argString(SQLConf.get().maxToStringFields());
  }
}
