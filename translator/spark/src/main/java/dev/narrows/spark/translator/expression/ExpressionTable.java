package dev.narrows.spark.translator.expression;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.objects.Invoke;
import org.apache.spark.sql.catalyst.expressions.objects.StaticInvoke;
import org.apache.spark.sql.types.ObjectType;

/** How each of Spark's expressions is translated. Classes match exactly, never by inheritance. */
public final class ExpressionTable {
  /** Translates one kind of expression, or throws {@link Unsupported}. */
  public interface Translation<E extends Expression> {
    Term apply(E expression, Scope scope);
  }

  private final Map<String, Translation<Expression>> translations = new HashMap<>();

  public <E extends Expression> ExpressionTable add(
      Class<E> kind, Translation<? super E> translation) {
    return put(kind.getName(), kind, translation);
  }

  /** For an expression that is one function of its children. */
  public ExpressionTable add(Class<? extends Expression> kind, Extension extension, String name) {
    return add(kind, (expression, scope) -> scope.call(extension, name).like(expression));
  }

  /** For a function that Spark replaces with a call of a static method, or of an object's. */
  public ExpressionTable addStatic(
      Class<?> owner, String method, Translation<StaticInvoke> translation) {
    return put(methodKey(owner, method), StaticInvoke.class, translation);
  }

  /** For a function that Spark replaces with a call on a constant of this class. */
  public ExpressionTable addEvaluator(Class<?> evaluator, Translation<Invoke> translation) {
    return put(methodKey(evaluator, "evaluate"), Invoke.class, translation);
  }

  /** For a function that Spark replaces with a call on one of its arguments. */
  public ExpressionTable addInvoke(String method, Translation<Invoke> translation) {
    return put("." + method, Invoke.class, translation);
  }

  Optional<Translation<Expression>> find(Expression expression) {
    String key = expression.getClass().getName();
    if (expression instanceof StaticInvoke call) {
      key = methodKey(call.staticObject(), call.functionName());
    } else if (expression instanceof Invoke call) {
      key =
          evaluatorOf(call)
              .map(owner -> methodKey(owner, call.functionName()))
              .orElse("." + call.functionName());
    }
    return Optional.ofNullable(translations.get(key));
  }

  private <E extends Expression> ExpressionTable put(
      String key, Class<E> kind, Translation<? super E> translation) {
    if (translations.put(
            key, (expression, scope) -> translation.apply(kind.cast(expression), scope))
        != null) {
      throw new IllegalStateException(key + " is translated twice");
    }
    return this;
  }

  static Optional<Class<?>> evaluatorOf(Invoke call) {
    return call.targetObject() instanceof Literal target
            && target.dataType() instanceof ObjectType type
        ? Optional.of(type.cls())
        : Optional.empty();
  }

  /** Spark names a Scala object by either of its two classes. */
  private static String methodKey(Class<?> owner, String method) {
    return owner.getName().replace("$", "") + "." + method;
  }
}
