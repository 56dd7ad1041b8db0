package dev.narrows.executor.expression;

import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.plan.Column;
import dev.narrows.executor.plan.Expression;
import dev.narrows.executor.plan.Expression.And;
import dev.narrows.executor.plan.Expression.Call;
import dev.narrows.executor.plan.Expression.Case;
import dev.narrows.executor.plan.Expression.Coalesce;
import dev.narrows.executor.plan.Expression.Comparison;
import dev.narrows.executor.plan.Expression.InList;
import dev.narrows.executor.plan.Expression.IsNull;
import dev.narrows.executor.plan.Expression.Literal;
import dev.narrows.executor.plan.Expression.Member;
import dev.narrows.executor.plan.Expression.Not;
import dev.narrows.executor.plan.Expression.Or;
import dev.narrows.executor.plan.Expression.Subquery;
import dev.narrows.executor.type.Type;
import dev.narrows.executor.vector.Batch;
import dev.narrows.executor.vector.SelectedBatch;
import dev.narrows.executor.vector.Selection;
import dev.narrows.executor.vector.StructVector;
import dev.narrows.executor.vector.Vector;
import dev.narrows.executor.vector.VectorBatch;
import dev.narrows.executor.vector.VectorBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Compiles expressions that are all evaluated on the same rows, so that equal ones can share an
 * evaluator. An operand that only some rows reach gets a scope of its own.
 */
final class Scope {
  private final Layout layout;
  private final Map<Expression, Operand> operands = new HashMap<>();
  private long batchNumber;

  // The scope of more rows around this one, its batch, and unless they are all which rows these
  // are.
  private @Nullable Scope parent;
  private Batch parentBatch = new VectorBatch(0);
  private @Nullable Selection parentRows;

  // False within an expression that is already evaluated for each entry when it can be.
  private boolean seeksDictionaries;

  Scope(Layout layout, boolean seeksDictionaries) {
    this.layout = layout;
    this.seeksDictionaries = seeksDictionaries;
  }

  static Evaluator evaluatorOf(Expression expression, Layout layout, boolean seeksDictionaries) {
    Scope scope = new Scope(layout, seeksDictionaries);
    Evaluator evaluator = scope.evaluator(expression);
    return batch -> {
      scope.nextBatch();
      return evaluator.evaluate(batch);
    };
  }

  /** Forgets the results so far. Whoever owns the scope calls this before each evaluation. */
  void nextBatch() {
    batchNumber++;
  }

  /** The same for a child, whose rows are these of its parent's batch, or all. */
  void nextBatch(Batch batch, @Nullable Selection rows) {
    parentBatch = batch;
    parentRows = rows;
    nextBatch();
  }

  long batchNumber() {
    return batchNumber;
  }

  MemoryBudget memory() {
    return layout.memory();
  }

  Scope child() {
    Scope child = new Scope(layout, seeksDictionaries);
    child.parent = this;
    return child;
  }

  SelectedBatch newView() {
    return new SelectedBatch(layout.width(), memory());
  }

  /** Whether this is computed for all the rows anyway. */
  boolean has(Expression expression) {
    return operands.containsKey(expression);
  }

  Operand evaluator(Expression expression) {
    Operand operand = operands.get(expression);
    if (operand == null) {
      Optional<DictionaryResults> results = dictionaryResults(expression);
      operand =
          new Operand(
              this,
              results.isPresent()
                  ? results.get().evaluator(withoutDictionaries(() -> compile(expression)))
                  : compile(expression));
      if (!expression.isVolatile()) {
        operands.put(expression, operand);
      }
    }
    return operand;
  }

  Predicate predicate(Expression expression, boolean exact) {
    Optional<DictionaryResults> results = dictionaryResults(expression);
    return results.isPresent()
        ? new DictionaryPredicate(
            results.get(), withoutDictionaries(() -> compileTest(expression, exact)), memory())
        : compileTest(expression, exact);
  }

  private boolean inherits(Expression expression) {
    return parent != null && (parent.has(expression) || parent.inherits(expression));
  }

  private Evaluator inherited(Expression expression) {
    Operand whole = Objects.requireNonNull(parent).evaluator(expression);
    VectorBuffer buffer = new VectorBuffer(memory());
    return _ -> {
      Vector values = whole.evaluate(parentBatch);
      return parentRows == null ? values : values.gather(parentRows, buffer);
    };
  }

  private Evaluator compile(Expression expression) {
    return switch (expression) {
      case Column column -> {
        int channel = layout.channelOf(column);
        yield batch -> batch.column(channel);
      }
      case Literal literal -> new LiteralEvaluator(literal, memory());
      case Call call when inherits(call) -> inherited(call);
      case Call call -> new CallEvaluator(call, this);
      case Member(Expression struct, int index) -> {
        Operand structs = evaluator(struct);
        yield batch -> ((StructVector) structs.flat(batch)).fields()[index];
      }
      case Case branching -> CaseEvaluator.compile(branching, this);
      case Coalesce coalesce -> new CoalesceEvaluator(coalesce, this);
      case Comparison _, And _, Or _, Not _, IsNull _, InList _ -> {
        Predicate predicate = compileTest(expression, true);
        Truth truth = new Truth();
        VectorBuffer buffer = new VectorBuffer(memory());
        yield batch -> {
          predicate.test(batch, truth);
          return truth.toVector(buffer);
        };
      }
      case Subquery _ ->
          throw new QueryException(ErrorCode.INTERNAL, "A subquery was left for the evaluator");
    };
  }

  private Predicate compileTest(Expression expression, boolean exact) {
    return switch (expression) {
      case Comparison comparison -> ComparisonPredicate.compile(comparison, this);
      case And(List<Expression> terms) -> Junction.and(terms, exact, this);
      case Or(List<Expression> terms) -> Junction.or(terms, exact, this);
      case Not(Not(Expression operand)) -> predicate(operand, exact);
      case Not(And(List<Expression> terms)) -> Junction.or(negated(terms), exact, this);
      case Not(Or(List<Expression> terms)) -> Junction.and(negated(terms), exact, this);
      case Not(Expression operand) -> {
        Predicate positive = predicate(operand, true);
        yield (batch, result) -> {
          positive.test(batch, result);
          result.negate();
        };
      }
      case IsNull(Expression operand) -> {
        Operand values = evaluator(operand);
        yield (batch, result) -> {
          result.unknowns.setNone(batch.size());
          result.trues.setNone(batch.size());
          if (values.evaluate(batch).mayHaveNulls()) {
            result.trues.addNullsOf(values.flat(batch));
          }
        };
      }
      case InList inList when inList.operand().type() instanceof Type.Nested ->
          new NestedInListPredicate(inList, this);
      case InList inList -> new InListPredicate(inList, this);
      case Column _, Literal _, Call _, Member _, Case _, Coalesce _, Subquery _ -> {
        Operand booleans = evaluator(expression);
        yield (batch, result) -> result.setBooleans(booleans.flat(batch), batch.size());
      }
    };
  }

  private static List<Expression> negated(List<Expression> terms) {
    return terms.stream().<Expression>map(Not::new).toList();
  }

  private Optional<DictionaryResults> dictionaryResults(Expression expression) {
    if (!seeksDictionaries || expression instanceof Column) {
      return Optional.empty();
    }
    Set<Column> columns = expression.columns();
    if (columns.size() != 1 || expression.isVolatile()) {
      return Optional.empty();
    }
    Column column = columns.iterator().next();
    Evaluator input = evaluator(column);
    if (column.type().equals(Type.DATE) && !Narrowing.isCheap(expression)) {
      input = new DateCodes(input, memory());
    }
    return Optional.of(new DictionaryResults(expression, column, input, memory()));
  }

  private <T> T withoutDictionaries(Supplier<T> compilation) {
    seeksDictionaries = false;
    T compiled = compilation.get();
    seeksDictionaries = true;
    return compiled;
  }
}
