package dev.narrows.executor;

import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.substrait.PlanParser;
import dev.narrows.executor.substrait.PlanWalker;
import dev.narrows.executor.substrait.SubstraitTypes;
import dev.narrows.executor.type.Field;
import io.substrait.proto.DynamicParameter;
import io.substrait.proto.Expression.Literal;
import io.substrait.proto.Plan;
import io.substrait.proto.Type;
import java.util.Iterator;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * The dynamic parameters to which a plan binds no values, in the order of their anchors. A plan is
 * optimized anew for each set of values, so a value prunes files just as a literal does.
 */
public final class PlanParameters {
  private final Plan plan;
  private final SortedMap<Integer, Type> types = new TreeMap<>(Integer::compareUnsigned);

  private PlanParameters(Plan plan) {
    this.plan = plan;
    for (DynamicParameter parameter : PlanWalker.find(plan, DynamicParameter.class)) {
      types.putIfAbsent(parameter.getParameterReference(), parameter.getType());
    }
    plan.getParameterBindingsList().forEach(binding -> types.remove(binding.getParameterAnchor()));
  }

  public static PlanParameters of(byte[] plan) {
    return PlanningThread.call(() -> new PlanParameters(PlanParser.parse(plan)));
  }

  /** Each is named by its anchor, as in {@code $1}. */
  public List<Field> fields() {
    return types.entrySet().stream()
        .map(
            parameter ->
                new Field(
                    "$" + Integer.toUnsignedString(parameter.getKey()),
                    SubstraitTypes.fromProto(parameter.getValue())))
        .toList();
  }

  /** The plan with these values. */
  public byte[] bind(List<Literal> values) {
    if (values.size() != types.size()) {
      throw new QueryException(
          ErrorCode.INVALID_VALUE,
          "The plan needs values for %d of its dynamic parameters, and was given %d"
              .formatted(types.size(), values.size()));
    }
    Plan.Builder bound = plan.toBuilder();
    Iterator<Literal> given = values.iterator();
    types.forEach(
        (anchor, type) -> {
          Literal value = given.next();
          // A NULL suits any type, whichever the client gave it.
          bound
              .addParameterBindingsBuilder()
              .setParameterAnchor(anchor)
              .setValue(value.hasNull() ? Literal.newBuilder().setNull(type).build() : value);
        });
    return PlanningThread.call(() -> bound.build().toByteArray());
  }
}
