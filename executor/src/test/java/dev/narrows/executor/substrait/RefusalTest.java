package dev.narrows.executor.substrait;

import static dev.narrows.executor.error.ErrorCode.INVALID_PLAN;
import static dev.narrows.executor.error.ErrorCode.LIMIT_EXCEEDED;
import static dev.narrows.executor.error.ErrorCode.UNSUPPORTED;
import static dev.narrows.executor.substrait.Plans.aggregate;
import static dev.narrows.executor.substrait.Plans.call;
import static dev.narrows.executor.substrait.Plans.field;
import static dev.narrows.executor.substrait.Plans.filter;
import static dev.narrows.executor.substrait.Plans.integer;
import static dev.narrows.executor.substrait.Plans.limit;
import static dev.narrows.executor.substrait.Plans.measure;
import static dev.narrows.executor.substrait.Plans.outer;
import static dev.narrows.executor.substrait.Plans.plan;
import static dev.narrows.executor.substrait.Plans.read;
import static dev.narrows.executor.substrait.Plans.scalar;
import static dev.narrows.executor.substrait.Plans.select;
import static dev.narrows.executor.substrait.Plans.set;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.UnknownFieldSet;
import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.plan.ColumnAllocator;
import dev.narrows.executor.type.Field;
import dev.narrows.executor.type.Type;
import io.substrait.proto.AggregateFunction;
import io.substrait.proto.Expression;
import io.substrait.proto.Plan;
import io.substrait.proto.Rel;
import io.substrait.proto.SetRel.SetOp;
import java.util.List;
import org.junit.jupiter.api.Test;

class RefusalTest {
  @Test
  void namesThePlaceOfAFault() {
    assertRefused(
        plan(2, filter(read("t"), call("equal", field(0), field(2)))),
        INVALID_PLAN,
        "The field 2 is out of range: there are 2 (at relations[0].root.input.filter.condition"
            + ".scalar_function.arguments[1].value)");
  }

  @Test
  void refusesMalformedPlans() {
    assertRefused(plan(3, read("t")), INVALID_PLAN, "3 names for 2 fields");
    assertRefused(plan(0, Rel.getDefaultInstance()), INVALID_PLAN, "relation is missing");
    assertRefused(Plan.getDefaultInstance(), INVALID_PLAN, "root");
    assertRefused(plan(2, limit(read("t"), -2)), INVALID_PLAN, "negative");
    assertRefused(where(field(0)), INVALID_PLAN, "must be boolean, not integer");
    assertRefused(where(call("equal", field(0))), INVALID_PLAN, "takes 2 arguments, not 1");
    assertRefused(where(outer(1, 0)), INVALID_PLAN, "steps_out");
    assertRefused(where(scalar(read("s"))), INVALID_PLAN, "one field, not 2");
    assertRefused(
        plan(2, set(SetOp.SET_OP_UNION_ALL, read("t"), select(read("s"), 2, field(0)))),
        INVALID_PLAN,
        "number of fields");
  }

  @Test
  void refusesASchemaThatIsNotTheTables() {
    assertRefused(
        plan(1, read("t", List.of(new Field("a", Type.STRING)))),
        ErrorCode.SCHEMA_MISMATCH,
        "t.a as string, but it is integer");
    assertRefused(
        plan(1, read("t", List.of(new Field("z", Type.INTEGER)))),
        ErrorCode.COLUMN_NOT_FOUND,
        "no column z");
  }

  @Test
  void refusesWhatItCannotDoByName() {
    Rel.Builder write = Rel.newBuilder();
    write.getWriteBuilder().setInput(read("t"));
    assertRefused(plan(2, write.build()), UNSUPPORTED, "relation 'write'");
    Rel.Builder files = read("t").toBuilder();
    files
        .getReadBuilder()
        .getLocalFilesBuilder()
        .addItemsBuilder()
        .setUriFile("t")
        .getDwrfBuilder();
    assertRefused(plan(2, files.build()), UNSUPPORTED, "file format 'dwrf'");
    AggregateFunction.Builder wrapping = measure("sum", field(0)).toBuilder();
    wrapping.addOptionsBuilder().setName("overflow").addPreference("WRAP");
    assertRefused(plan(1, aggregate(read("t"), List.of(), wrapping.build())), UNSUPPORTED, "WRAP");
  }

  @Test
  void ignoresOptimizationsButNotEnhancements() {
    Rel.Builder read = read("t").toBuilder();
    read.getReadBuilder().getAdvancedExtensionBuilder().addOptimizationBuilder().setTypeUrl("x");
    assertThat(Plans.bind(plan(2, read.build()), new ColumnAllocator()).result()).hasSize(2);
    read.getReadBuilder().getAdvancedExtensionBuilder().getEnhancementBuilder().setTypeUrl("y");
    assertRefused(
        plan(2, read.build()),
        UNSUPPORTED,
        "enhancement 'y' is not supported (at relations[0].root.input.read.advanced_extension)");
  }

  @Test
  void refusesUnknownFields() {
    Rel.Builder read = read("t").toBuilder();
    UnknownFieldSet.Field value = UnknownFieldSet.Field.newBuilder().addVarint(1).build();
    read.getReadBuilder()
        .setUnknownFields(UnknownFieldSet.newBuilder().addField(99, value).build());
    assertRefused(plan(2, read.build()), UNSUPPORTED, "unknown field 99 of ReadRel");
  }

  @Test
  void refusesFunctionsOfOtherExtensions() {
    Plan.Builder plan = where(call("equal", field(0), field(1))).toBuilder();
    plan.getExtensionUrnsBuilder(0).setUrn("extension:org.example:mine");
    assertRefused(plan.build(), UNSUPPORTED, "extension:org.example:mine");
  }

  @Test
  void refusesReferencesThatLoopOrMultiply() {
    assertRefused(plan(2, reference(0)), INVALID_PLAN, "refers to itself");
    Plan.Builder plan = plan(2, reference(1)).toBuilder();
    for (int next = 2; next < 60; next++) {
      plan.addRelationsBuilder()
          .setRel(set(SetOp.SET_OP_UNION_ALL, reference(next), reference(next)));
    }
    plan.addRelationsBuilder().setRel(read("t"));
    assertRefused(plan.build(), LIMIT_EXCEEDED, "relations");
  }

  @Test
  void refusesRepeatedOperandsThatMultiply() {
    Expression value = field(0);
    for (int level = 0; level < 60; level++) {
      value = call("nullif", value, integer(level));
    }
    assertRefused(plan(1, select(read("t"), 2, value)), LIMIT_EXCEEDED, "Repeating an operand");
  }

  private static Rel reference(int ordinal) {
    Rel.Builder reference = Rel.newBuilder();
    reference.getReferenceBuilder().setSubtreeOrdinal(ordinal);
    return reference.build();
  }

  private static Plan where(Expression condition) {
    return plan(2, filter(read("t"), condition));
  }

  private static void assertRefused(Plan plan, ErrorCode code, String message) {
    assertThatThrownBy(() -> Plans.bind(plan, new ColumnAllocator()))
        .hasMessageContaining(message)
        .isInstanceOfSatisfying(
            QueryException.class, failure -> assertThat(failure.code()).isEqualTo(code));
  }
}
