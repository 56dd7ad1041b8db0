package dev.narrows.spark.translator.plan;

import dev.narrows.spark.translator.expression.Scala;
import dev.narrows.spark.translator.expression.Switches;
import dev.narrows.spark.translator.expression.Unsupported;
import dev.narrows.spark.translator.relation.Conjuncts;
import dev.narrows.spark.translator.relation.FileAccess;
import dev.narrows.spark.translator.relation.ParquetScan;
import dev.narrows.spark.translator.relation.Scans;
import dev.narrows.spark.translator.relation.Step;
import dev.narrows.spark.translator.relation.Steps;
import io.substrait.proto.Plan;
import io.substrait.proto.Rel;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.execution.FileSourceScanExec;
import org.apache.spark.sql.execution.FilterExec;
import org.apache.spark.sql.execution.ProjectExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.datasources.PartitionedFile;
import org.apache.spark.sql.internal.SQLConf;

/**
 * A scan with the filters and projections above it, as one plan for each of Spark's partitions.
 *
 * <p>Its rows come in Spark's order, so Spark can take over in the middle of a partition.
 */
public final class ScanChain implements Serializable {
  private final ParquetScan scan;
  private final Operator.Label scanLabel;
  private final Plan frame;

  /** From the scan upwards. Each is a filter or a project, and lacks its input. */
  private final ArrayList<Rel> steps;

  private final transient Operator root;

  private ScanChain(
      ParquetScan scan, Operator.Label scanLabel, Plan frame, List<Rel> steps, Operator root) {
    this.scan = scan;
    this.scanLabel = scanLabel;
    this.frame = frame;
    this.steps = new ArrayList<>(steps);
    this.root = root;
  }

  /** The scan at the end of a chain of filters and projections, if there is one. */
  public static Optional<FileSourceScanExec> scanUnder(SparkPlan plan) {
    if (plan instanceof ProjectExec || plan instanceof FilterExec) {
      return scanUnder(plan.children().head());
    }
    return plan instanceof FileSourceScanExec files ? Optional.of(files) : Optional.empty();
  }

  /** Fails with {@link Unsupported} if any part of the chain has to stay in Spark. */
  public static ScanChain translate(SparkPlan top, Switches switches) {
    FileSourceScanExec files = scanUnder(top).orElseThrow();
    switches.requireOperator("Scan");
    PlanBuilder builder =
        new PlanBuilder(
            switches,
            subquery -> {
              switches.requireOperator("Subquery");
              throw new Unsupported("It waits for a subquery that Spark runs");
            });
    List<Attribute> columns = Scala.list(files.output());
    ParquetScan scan = Scans.of(files.relation(), columns);
    Scans.requireResumable(files.relation());
    Operator.Label label =
        builder.label(
            "Scan",
            "parquet %s %s"
                .formatted(files.relation().location().rootPaths().mkString(", "), columns));
    List<Rel> steps = new ArrayList<>();
    Operator root =
        translate(
            top,
            new Operator(label, columns, Rel.getDefaultInstance(), List.of(), null),
            builder,
            steps);
    return new ScanChain(scan, label, builder.frame(root.output()), steps, root);
  }

  /** Only on the driver. */
  public Operator root() {
    return root;
  }

  public List<FileAccess> access() {
    return scan.access();
  }

  public byte[] planFor(List<PartitionedFile> splits) {
    Rel rel = PlanBuilder.identified(scan.read(splits), scanLabel);
    for (Rel step : steps) {
      Rel.Builder above = step.toBuilder();
      if (step.hasFilter()) {
        above.getFilterBuilder().setInput(rel);
      } else {
        above.getProjectBuilder().setInput(rel);
      }
      rel = above.build();
    }
    return PlanBuilder.finish(frame, rel);
  }

  private static Operator translate(
      SparkPlan plan, Operator scan, PlanBuilder builder, List<Rel> steps) {
    if (plan instanceof FileSourceScanExec) {
      return scan;
    }
    Operator child = translate(plan.children().head(), scan, builder, steps);
    builder.scope().switches().requireOperator(plan.nodeName());
    Step step =
        plan instanceof FilterExec filter
            ? Steps.filter(Conjuncts.of(filter.condition()), child.output(), builder.scope())
            : Steps.project(
                Scala.list(((ProjectExec) plan).projectList()), child.output(), builder.scope());
    Operator.Label label =
        builder.label(plan.nodeName(), plan.argString(SQLConf.get().maxToStringFields()));
    Rel rel = PlanBuilder.identified(step.over(List.of(Rel.getDefaultInstance())), label);
    steps.add(rel);
    return new Operator(label, Scala.list(plan.output()), rel, List.of(child), null);
  }
}
