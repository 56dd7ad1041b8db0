package dev.narrows.spark.reference;

import dev.narrows.spark.differential.Comparison;
import dev.narrows.spark.planning.Fallbacks;
import dev.narrows.spark.translator.expression.FunctionNames;
import dev.narrows.spark.translator.expression.Scala;
import dev.narrows.spark.translator.expression.Switches;
import dev.narrows.spark.translator.version.Since41;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.InheritAnalysisRules;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.OneRowRelation;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.execution.QueryExecution;
import org.apache.spark.sql.execution.adaptive.AdaptiveExecutionContext;

/** What became of one function's examples. */
final class Support {
  /** These read only a type or a constant, so with folding on no operator ever sees them. */
  private static final Set<String> FOLDED =
      Set.of("typeof", "schema_of_csv", "schema_of_json", "schema_of_xml");

  final BuiltIn function;
  final Set<String> reasons = new TreeSet<>();
  final List<String> faults = new ArrayList<>();

  /** What Spark rewrites the function into. None if it has a switch of its own. */
  final Set<String> parts = new TreeSet<>();

  private final SparkSession session;
  private int offloaded;
  private int left;
  private boolean hasSwitch;

  Support(BuiltIn function, SparkSession session) {
    this.function = function;
    this.session = session;
    for (String statement : function.statements()) {
      if (statement.startsWith("SET ")) {
        session.sql(statement);
      } else if (!FOLDED.contains(function.names().get(0))) {
        run(statement);
      }
    }
    session.conf().unset("spark.sql.parser.escapedStringLiterals");
    if (hasSwitch) {
      parts.clear();
    } else if (isOffloaded() && parts.isEmpty()) {
      faults.add("Nothing switches " + function.names());
    }
  }

  boolean isOffloaded() {
    return offloaded > 0;
  }

  boolean isAlwaysOffloaded() {
    return offloaded > 0 && left == 0;
  }

  /** Whether Spark left no example with anything to compute. */
  boolean isReplaced() {
    return offloaded == 0 && left == 0;
  }

  private void run(String sql) {
    Comparison comparison;
    try {
      comparison = Comparison.of(session.sql(sql));
    } catch (Exception failure) {
      if (!(failure instanceof AnalysisException)) {
        throw failure;
      }
      leave(List.of("Spark alone cannot plan the example"));
      return;
    }
    comparison.difference().ifPresent(difference -> faults.add(sql + ": " + difference));

    if (computesNothing(comparison.optimized())) {
      return;
    }
    if (!comparison.isOffloadedWhole()) {
      leave(comparison.reasons());
    } else if (comparison.sparks().failed()) {
      leave(List.of("The example fails, and errors come from Spark"));
    } else if (comparison.needsRerun()) {
      leave(List.of("Narrows fails on the example's value, and Spark runs it again"));
    } else {
      offloaded++;
      findSwitch(comparison.execution());
    }
  }

  private void leave(List<String> causes) {
    left++;
    causes.stream()
        .filter(reason -> !reason.startsWith("Its rows come from Spark"))
        .filter(reason -> !reason.startsWith("There is no work"))
        .forEach(reasons::add);
  }

  private static boolean computesNothing(LogicalPlan plan) {
    return plan instanceof Project project
        && project.child() instanceof OneRowRelation
        && expressions(plan).allMatch(part -> part.foldable() && part.children().isEmpty());
  }

  private void findSwitch(QueryExecution execution) {
    if (hasSwitch) {
      return;
    }
    List<String> working =
        function.names().stream().filter(name -> keepsInSpark(name, execution)).toList();
    hasSwitch = !working.isEmpty();
    if (hasSwitch) {
      if (!working.equals(function.names())) {
        faults.add("Only %s switch %s".formatted(working, function.names()));
      }
      return;
    }
    Set<String> written = namesIn(execution.analyzed());
    List<String> run =
        namesIn(execution.optimizedPlan()).stream()
            .filter(name -> keepsInSpark(name, execution))
            .toList();
    List<String> added = run.stream().filter(name -> !written.contains(name)).toList();
    // Some are rewritten before the analysis ends.
    parts.addAll(added.isEmpty() ? run : added);
  }

  private boolean keepsInSpark(String name, QueryExecution execution) {
    String setting = Switches.EXPRESSION + name.toLowerCase(Locale.ROOT);
    session.conf().set(setting, false);
    try {
      return session
          .withActive(
              () ->
                  Fallbacks.of(
                      Since41.executedPlan(
                          execution.optimizedPlan().clone(),
                          new AdaptiveExecutionContext(session, execution))))
          .stream()
          .anyMatch(fallback -> fallback.reason().contains(setting + "="));
    } finally {
      session.conf().unset(setting);
    }
  }

  private static Set<String> namesIn(LogicalPlan plan) {
    Set<String> names = new TreeSet<>();
    expressions(plan)
        .filter(part -> !part.children().isEmpty())
        .map(FunctionNames::first)
        .forEach(names::add);
    return names;
  }

  private static Stream<Expression> expressions(LogicalPlan plan) {
    return Stream.concat(
            Scala.<Expression>list(plan.expressions()).stream().flatMap(Support::withParts),
            Scala.<LogicalPlan>list(plan.children()).stream().flatMap(Support::expressions))
        .filter(part -> !(part instanceof Alias));
  }

  private static Stream<Expression> withParts(Expression expression) {
    List<Expression> parts =
        Scala.list(
            expression instanceof InheritAnalysisRules rewritten
                ? rewritten.parameters()
                : expression.children());
    return Stream.concat(Stream.of(expression), parts.stream().flatMap(Support::withParts));
  }
}
