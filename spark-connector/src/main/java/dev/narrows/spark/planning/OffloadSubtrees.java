package dev.narrows.spark.planning;

import dev.narrows.spark.Settings;
import dev.narrows.spark.execution.NarrowsQueryExec;
import dev.narrows.spark.server.Servers;
import dev.narrows.spark.translator.expression.Scala;
import dev.narrows.spark.translator.expression.Switches;
import dev.narrows.spark.translator.expression.Unsupported;
import dev.narrows.spark.translator.plan.Isolation;
import dev.narrows.spark.translator.plan.PythonArguments;
import dev.narrows.spark.translator.plan.Subtree;
import dev.narrows.spark.translator.plan.SubtreeTranslator;
import dev.narrows.spark.translator.plan.Translatability;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.GlobalLimit;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.plans.logical.ReturnAnswer;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.execution.FilterExec;
import org.apache.spark.sql.execution.ProjectExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.SparkStrategy;
import org.apache.spark.sql.execution.adaptive.LogicalQueryStage;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import scala.collection.immutable.Seq;

/**
 * Single mode: replaces the largest supported subtree with one query. Spark offers each operator
 * from the root down, so what is refused gives its children their turn.
 */
public final class OffloadSubtrees extends SparkStrategy {
  private static final Logger LOG = LoggerFactory.getLogger(OffloadSubtrees.class);

  private final SparkSession session;

  public OffloadSubtrees(SparkSession session) {
    this.session = session;
  }

  @Override
  public Seq<SparkPlan> apply(LogicalPlan plan) {
    if (plan instanceof ReturnAnswer answer) {
      Decisions.startQuery(answer.child());
      return offer(answer.child(), true);
    }
    return offer(plan, false);
  }

  private Seq<SparkPlan> offer(LogicalPlan node, boolean isAnswer) {
    Optional<Boolean> earlier = Decisions.isOffloaded(node);
    if (earlier.equals(Optional.of(false)) || node instanceof LogicalQueryStage) {
      return Scala.seq(List.of());
    }
    try {
      SparkPlan offloaded = new Attempt(isAnswer, earlier.isPresent()).offload(node);
      Decisions.setOffloaded(node, true);
      return Scala.seq(List.of(offloaded));
    } catch (Unsupported unsupported) {
      leave(node, unsupported.getMessage());
    } catch (Exception | LinkageError | StackOverflowError failure) {
      LOG.warn("Narrows could not translate {}, and leaves it to Spark", node.nodeName(), failure);
      leave(node, "Translating it failed with " + failure.getClass().getSimpleName());
    }
    return Scala.seq(List.of());
  }

  private static void leave(LogicalPlan node, String reason) {
    Decisions.keepInSpark(node, reason);
    if (reason.equals(Placement.TOO_LARGE)) {
      Placement.keepForStages(node);
    }
    if (node instanceof GlobalLimit limit) {
      Placement.keepStreamingJoins(limit.child());
    }
    if (node.expressions().exists(Placement::readsFileName)) {
      Placement.keepScans(node);
    }
  }

  /** One try at one operator. */
  private final class Attempt {
    private final Settings settings = new Settings(session.sessionState().conf());
    private final boolean isAnswer;
    private final boolean isSettled;

    Attempt(boolean isAnswer, boolean isSettled) {
      this.isAnswer = isAnswer;
      this.isSettled = isSettled;
    }

    SparkPlan offload(LogicalPlan node) {
      if (!isSettled) {
        Placement.requireSingleMode(settings);
        Unsupported.when(node.isStreaming(), "Streaming");
      }
      Switches switches = settings.switches();
      try {
        return query(node, switches);
      } catch (Unsupported whole) {
        // The copies that isolation makes would inherit the refusal.
        Decisions.withdrawRefusal(node);
        try {
          SparkPlan around =
              node instanceof Project project
                  ? aroundPython(project, switches)
                  : aroundQuery(Isolation.of(node, switches).orElseThrow(() -> whole), switches);
          Fallbacks.record(around, whole.getMessage());
          return around;
        } catch (Unsupported part) {
          throw whole;
        }
      }
    }

    /** Spark keeps the projection and the Python UDFs below it, but not their arguments. */
    private SparkPlan aroundPython(Project project, Switches switches) {
      LogicalPlan udfs =
          PythonArguments.computedBelow(project, switches)
              .orElseThrow(() -> new Unsupported("There is no work to offload"));
      accept(udfs.children().head(), switches, false);
      return new ProjectExec(project.projectList(), planLater(udfs));
    }

    /** Spark evaluates a filter or a projection that isolation has put on top. */
    private SparkPlan aroundQuery(LogicalPlan isolated, Switches switches) {
      boolean isTranslatable =
          isolated.expressions().forall(expression -> Translatability.of(expression, switches));
      if (isolated instanceof Project project && !isTranslatable) {
        return new ProjectExec(project.projectList(), query(project.child(), switches));
      }
      if (isolated instanceof Filter filter) {
        return new FilterExec(filter.condition(), query(filter.child(), switches));
      }
      return query(isolated, switches);
    }

    private SparkPlan query(LogicalPlan node, Switches switches) {
      Subtree subtree = accept(node, switches, isAnswer);
      return NarrowsQueryExec.of(
          subtree,
          node,
          settings,
          settings.verify() && needsStages(subtree),
          OffloadSubtrees.this::planLater);
    }

    private boolean needsStages(Subtree subtree) {
      return Placement.needsStages(subtree, settings, session.sparkContext());
    }

    /** Settles that the subtree is offloaded, or fails with the reason why it is not. */
    private Subtree accept(LogicalPlan node, Switches switches, boolean isCollected) {
      Subtree subtree = SubtreeTranslator.translate(node, switches, Decisions.TAGS);
      if (!isSettled) {
        Placement.requireWorthwhile(subtree, isCollected);
        if (needsStages(subtree) && !settings.verify()) {
          throw new Unsupported(Placement.TOO_LARGE);
        }
        Servers.refusal()
            .ifPresent(
                reason -> {
                  throw new Unsupported(reason);
                });
      }
      subtree.nodes().forEach(offloaded -> Decisions.setOffloaded(offloaded, true));
      return subtree;
    }
  }
}
