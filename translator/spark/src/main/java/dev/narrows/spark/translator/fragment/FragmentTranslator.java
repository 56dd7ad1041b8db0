package dev.narrows.spark.translator.fragment;

import dev.narrows.spark.translator.expression.Literals;
import dev.narrows.spark.translator.expression.Scala;
import dev.narrows.spark.translator.expression.Switches;
import dev.narrows.spark.translator.expression.Term;
import dev.narrows.spark.translator.expression.Types;
import dev.narrows.spark.translator.expression.Unsupported;
import dev.narrows.spark.translator.plan.Operator;
import dev.narrows.spark.translator.plan.PlanBuilder;
import dev.narrows.spark.translator.relation.FileScan;
import dev.narrows.spark.translator.relation.Scans;
import dev.narrows.spark.translator.relation.Sources;
import dev.narrows.spark.translator.relation.Step;
import dev.narrows.spark.translator.relation.Steps;
import dev.narrows.spark.translator.version.Since40;
import io.substrait.proto.Rel;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.PlanExpression;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.execution.FileSourceScanExec;
import org.apache.spark.sql.execution.RangeExec;
import org.apache.spark.sql.execution.SortExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.UnionExec;
import org.apache.spark.sql.execution.aggregate.BaseAggregateExec;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.DataType;

/** Translates a tree of physical operators, whose leaves become the inputs of the plan. */
public final class FragmentTranslator {
  private final PlanBuilder builder;
  private final IntPredicate isRead;
  private final List<Piece> leaves = new ArrayList<>();
  private boolean sorts;

  private FragmentTranslator(Switches switches, boolean subqueriesHaveRun, IntPredicate isRead) {
    this.isRead = isRead;
    builder = new PlanBuilder(switches, subquery -> value(subquery, subqueriesHaveRun, switches));
  }

  /** Fails with {@link Unsupported} if the operator itself has to stay in Spark. */
  public static void check(SparkPlan operator, Switches switches) {
    FragmentTranslator translator = new FragmentTranslator(switches, false, id -> true);
    Types.schema(Scala.list(operator.output()));
    if (operator.children().isEmpty()) {
      translator.leaf(Piece.of(operator));
    } else {
      Scala.<SparkPlan>list(operator.children())
          .forEach(child -> Types.schema(Scala.list(child.output())));
      PhysicalSteps.of(operator, translator.builder.scope());
    }
  }

  /** How the operators are shown while they are planned, when no subquery has a value yet. */
  public static Operator outline(SparkPlan operators, boolean keepsOrder, Switches switches) {
    return new FragmentTranslator(switches, false, id -> true)
        .translate(Piece.of(operators), keepsOrder);
  }

  /**
   * The plan of some tasks.
   *
   * @param isRead says which leaves these tasks read. Of a union, they run only those branches.
   */
  public static Fragment translate(
      Piece root, boolean keepsOrder, IntPredicate isRead, Switches switches) {
    FragmentTranslator translator = new FragmentTranslator(switches, true, isRead);
    Operator top = translator.translate(root, keepsOrder);
    byte[] plan = PlanBuilder.finish(translator.builder.frame(top.output()), top.rel());
    return new Fragment(top, plan, List.copyOf(translator.leaves), translator.sorts);
  }

  /** The plan that gives the rows of its one input. */
  public static byte[] echo(List<DataType> types) {
    List<Attribute> columns = Types.columns(types);
    PlanBuilder builder = new FragmentTranslator(new Switches(Map.of()), false, id -> true).builder;
    return PlanBuilder.finish(builder.frame(columns), Sources.input(0, columns));
  }

  public static FileScan scanOf(FileSourceScanExec files) {
    Unsupported.when(Since40.isStreaming(files), "Streaming");
    FileScan scan = Scans.of(files.relation(), Scala.list(files.output()));
    Scans.requireResumable(files.relation());
    return scan;
  }

  private Operator translate(Piece piece, boolean orderMatters) {
    if (piece.children().isEmpty()) {
      return leaf(piece);
    }
    SparkPlan node = piece.operator();
    boolean mattersBelow = Orders.matterBelow(node, orderMatters);
    List<Operator> children = new ArrayList<>();
    for (Piece child : piece.children()) {
      if (Orders.onlyServes(child.operator(), node)) {
        // Spark's sort is stable, so an aggregate still sees the order from before it.
        children.add(
            translate(child.children().get(0), node instanceof BaseAggregateExec && mattersBelow));
      } else if (!(node instanceof UnionExec) || child.holds(isRead)) {
        children.add(translate(child, mattersBelow));
      }
    }
    PhysicalSteps.Named named = PhysicalSteps.of(node, builder.scope());
    sorts |= node instanceof SortExec;
    Operator operator =
        over(
            PlanBuilder.label(piece.id(), named.name(), details(node)),
            node,
            named.step(),
            children);
    List<SortOrder> lost = orderMatters ? Orders.lostBy(node) : List.of();
    if (lost.isEmpty()) {
      return operator;
    }
    sorts = true;
    Step sort = Steps.sort(lost, operator.output(), builder.scope());
    return over(
        PlanBuilder.label(~piece.id(), "Sort", lost.toString()), node, sort, List.of(operator));
  }

  private Operator leaf(Piece piece) {
    SparkPlan node = piece.operator();
    int index = leaves.size();
    leaves.add(piece);
    String columns = Scala.list(node.output()).toString();
    if (node instanceof FragmentInput) {
      Rel rows = Sources.input(index, Scala.list(node.output()));
      return source(PlanBuilder.label(piece.id(), Operator.INPUT, columns), node, rows);
    }
    if (node instanceof FileSourceScanExec files) {
      builder.scope().switches().requireOperator("Scan");
      String details =
          "%s %s %s"
              .formatted(
                  Scans.formatOf(files.relation()),
                  files.relation().location().rootPaths().mkString(", "),
                  columns);
      return source(
          PlanBuilder.label(piece.id(), "Scan", details), node, scanOf(files).readInput(index));
    }
    if (node instanceof RangeExec range) {
      builder.scope().switches().requireOperator("Range");
      Sources.requireNarrow(range.range());
      Rel numbers = Sources.series(index, range.step(), builder.scope());
      return source(PlanBuilder.label(piece.id(), "Range", node.simpleString(0)), node, numbers);
    }
    throw PhysicalSteps.refusalOf(node);
  }

  private static Operator source(Operator.Label label, SparkPlan node, Rel rows) {
    return over(label, node, none -> rows, List.of());
  }

  private static Operator over(
      Operator.Label label, SparkPlan node, Step step, List<Operator> children) {
    Rel rel = step.over(children.stream().map(Operator::rel).toList());
    return new Operator(
        label, Scala.list(node.output()), PlanBuilder.identified(rel, label), children, null);
  }

  /** Spark runs a subquery before the stage, so its value is a constant. */
  private static Term value(PlanExpression<?> subquery, boolean hasRun, Switches switches) {
    if (!(subquery instanceof org.apache.spark.sql.execution.ScalarSubquery scalar)) {
      throw Unsupported.of("This kind of subquery");
    }
    switches.requireOperator("Subquery");
    return Literals.of(hasRun ? scalar.eval(InternalRow.empty()) : null, scalar.dataType());
  }

  private static String details(SparkPlan node) {
    int mostFields = SQLConf.get().maxToStringFields();
    return node instanceof BaseAggregateExec
        ? node.simpleString(mostFields).replaceFirst("^\\w+", "")
        : node.argString(mostFields);
  }
}
