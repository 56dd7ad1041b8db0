package dev.narrows.spark.translator.relation;

import dev.narrows.spark.translator.expression.Extension;
import dev.narrows.spark.translator.expression.Literals;
import dev.narrows.spark.translator.expression.Nested;
import dev.narrows.spark.translator.expression.PlanScope;
import dev.narrows.spark.translator.expression.Scala;
import dev.narrows.spark.translator.expression.Scope;
import dev.narrows.spark.translator.expression.Term;
import dev.narrows.spark.translator.expression.Terms;
import dev.narrows.spark.translator.expression.Types;
import dev.narrows.spark.translator.expression.Unsupported;
import dev.narrows.spark.translator.function.Casts;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.ExplodeBase;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Generator;
import org.apache.spark.sql.catalyst.expressions.Inline;
import org.apache.spark.sql.catalyst.expressions.JsonTuple;
import org.apache.spark.sql.catalyst.expressions.ReplicateRows;
import org.apache.spark.sql.catalyst.expressions.Stack;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.MapType;

/**
 * Operators that give several rows for each row, such as explode. Each is an Unnest, whose calls
 * advance side by side, and are NULL once they have ended.
 */
public final class Generators {
  private static final int MOST_STACKED_ROWS = 10_000;

  /** The calls of an Unnest, and the generator's columns as terms over the Unnest's fields. */
  private record Expansion(List<Term> calls, List<Term> columns) {}

  private Generators() {}

  /** Outputs the kept columns of the input, and then the generator's. */
  public static Step of(
      Generator generator,
      boolean outer,
      List<Attribute> kept,
      List<Attribute> input,
      PlanScope plan) {
    Scope scope = plan.over(input);
    Expansion expansion = expand((Expression) generator, input.size(), scope);
    plan.switches().requireExpression((Expression) generator);

    List<Term> calls = new ArrayList<>(expansion.calls());
    if (outer) {
      calls.add(series(Literals.of(1L), scope));
    }
    List<Term> output = new ArrayList<>(scope.terms(kept));
    output.addAll(expansion.columns());
    return inputs ->
        Rels.project(Rels.unnest(inputs.get(0), calls), input.size() + calls.size(), output);
  }

  private static Expansion expand(Expression generator, int width, Scope scope) {
    if (generator instanceof ExplodeBase explode) {
      return explode(scope.term(explode.child()), explode.position(), width, scope);
    }
    if (generator instanceof Inline inline) {
      return inline(scope.term(inline.child()), width, scope);
    }
    if (generator instanceof Stack stack) {
      return inline(rowsOf(stack, scope), width, scope);
    }
    if (generator instanceof JsonTuple) {
      return jsonTuple(scope.children(generator), width, scope);
    }
    if (generator instanceof ReplicateRows) {
      List<Term> children = scope.children(generator);
      return new Expansion(
          List.of(series(children.get(0), scope)), children.subList(1, children.size()));
    }
    throw Unsupported.of("The generator " + generator.prettyName());
  }

  private static Expansion explode(Term collection, boolean numbered, int width, Scope scope) {
    List<Term> calls = new ArrayList<>();
    if (numbered) {
      calls.add(series(Nested.size(collection, scope), scope));
    }
    if (collection.type() instanceof MapType) {
      calls.add(unnest(Nested.keys(collection, scope), scope));
      calls.add(unnest(Nested.values(collection, scope), scope));
    } else {
      calls.add(unnest(collection, scope));
    }
    List<Term> columns = new ArrayList<>();
    calls.forEach(call -> columns.add(Terms.field(width + columns.size(), call.type())));
    if (numbered) {
      columns.set(0, Terms.cast(decrement(columns.get(0), scope), DataTypes.IntegerType));
    }
    return new Expansion(calls, columns);
  }

  private static Expansion inline(Term structs, int width, Scope scope) {
    Term call = unnest(structs, scope);
    return new Expansion(List.of(call), Nested.fields(Terms.field(width, call.type())));
  }

  /** It always gives one row. */
  private static Expansion jsonTuple(List<Term> arguments, int width, Scope scope) {
    DataType type = DataTypes.createArrayType(DataTypes.StringType);
    Term texts =
        Casts.withFloatDigits(scope.call(Extension.SPARK_TEXT, "spark_json_tuple"))
            .of(arguments)
            .returning(type);
    List<Term> columns =
        IntStream.range(1, arguments.size())
            .mapToObj(
                position ->
                    Nested.element(Terms.field(width, type), Literals.of((long) position), scope))
            .toList();
    return new Expansion(List.of(unnest(Nested.list(List.of(texts), type), scope)), columns);
  }

  /** The values fill the rows one after another, and NULLs fill the rest. */
  private static Term rowsOf(Stack stack, Scope scope) {
    List<Expression> children = Scala.list(stack.children());
    int count = (Integer) Scope.constant(children.get(0), "A number of rows").orElseThrow();
    Unsupported.when(count > MOST_STACKED_ROWS, "A stack of more than 10,000 rows");
    Iterator<Term> values = scope.terms(children.subList(1, children.size())).iterator();
    List<Term> rows = new ArrayList<>();
    for (int row = 0; row < count; row++) {
      List<Term> fields = new ArrayList<>();
      for (DataType type : Types.members(stack.elementSchema())) {
        fields.add(values.hasNext() ? values.next() : Literals.nullOf(type));
      }
      rows.add(Nested.struct(fields));
    }
    return Nested.list(rows, stack.elementSchema());
  }

  private static Term unnest(Term list, Scope scope) {
    return scope.call(Extension.NARROWS, "unnest").of(list).returning(Nested.elementType(list));
  }

  private static Term series(Term last, Scope scope) {
    return scope
        .call(Extension.NARROWS, "generate_series")
        .of(Literals.of(1L), last, Literals.of(1L))
        .returning(DataTypes.LongType);
  }

  private static Term decrement(Term number, Scope scope) {
    return scope
        .call(Extension.ARITHMETIC, "subtract")
        .of(number, Literals.of(1L))
        .returning(DataTypes.LongType);
  }
}
