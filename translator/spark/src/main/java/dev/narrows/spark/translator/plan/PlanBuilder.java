package dev.narrows.spark.translator.plan;

import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Message;
import dev.narrows.spark.translator.expression.Declarations;
import dev.narrows.spark.translator.expression.PlanScope;
import dev.narrows.spark.translator.expression.Switches;
import dev.narrows.spark.translator.expression.Term;
import dev.narrows.spark.translator.expression.Types;
import dev.narrows.spark.translator.function.Functions;
import io.substrait.proto.Plan;
import io.substrait.proto.Rel;
import io.substrait.proto.RelCommon;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.PlanExpression;

/** What the operators of one plan share while they are translated. */
public final class PlanBuilder {
  private static final int SUBSTRAIT_MINOR_VERSION = 87;
  private static final int MOST_DETAIL_CHARACTERS = 1000;

  private final PlanScope scope;
  private int operators;

  public PlanBuilder(Switches switches, Function<PlanExpression<?>, Term> subqueries) {
    scope = new PlanScope(Functions.TABLE, switches, new Declarations(), subqueries);
  }

  public PlanScope scope() {
    return scope;
  }

  public Operator.Label label(String name, String details) {
    return label(operators++, name, details);
  }

  public static Operator.Label label(int id, String name, String details) {
    String shown =
        details.length() > MOST_DETAIL_CHARACTERS
            ? details.substring(0, MOST_DETAIL_CHARACTERS) + "..."
            : details;
    return new Operator.Label(id, name, shown);
  }

  /** Puts an operator's id on its relation, for the engine to report its metrics under. */
  public static Rel identified(Rel rel, Operator.Label label) {
    Map.Entry<FieldDescriptor, Object> kind = rel.getAllFields().entrySet().iterator().next();
    Message relation = (Message) kind.getValue();
    FieldDescriptor field = relation.getDescriptorForType().findFieldByName("common");
    RelCommon.Builder common = ((RelCommon) relation.getField(field)).toBuilder();
    // An operator that does nothing has its input's relation, which keeps its own id.
    if (common.getHint().getAlias().isEmpty()) {
      common.getHintBuilder().setAlias(Integer.toString(label.id()));
    }
    return rel.toBuilder()
        .setField(kind.getKey(), relation.toBuilder().setField(field, common.build()).build())
        .build();
  }

  /** The plan without its relation, which {@link #finish} adds. */
  public Plan frame(List<Attribute> output) {
    Plan.Builder plan = Plan.newBuilder();
    plan.getVersionBuilder().setMinorNumber(SUBSTRAIT_MINOR_VERSION).setProducer("narrows-spark");
    scope.declarations().addTo(plan);
    plan.addRelationsBuilder().getRootBuilder().addAllNames(Types.schema(output).getNamesList());
    return plan.build();
  }

  public static byte[] finish(Plan frame, Rel root) {
    Plan.Builder plan = frame.toBuilder();
    plan.getRelationsBuilder(0).getRootBuilder().setInput(root);
    return plan.build().toByteArray();
  }
}
