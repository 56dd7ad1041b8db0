package dev.narrows.server.fuzz;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.google.protobuf.ByteString;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Message;
import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import dev.narrows.fixtures.plans.PlanFixtures;
import dev.narrows.server.session.Statement;
import io.substrait.proto.Plan;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * Changes plans byte by byte, which tries the parser, and field by field, which tries the binder.
 */
class PlanFuzzTest {
  private static final int MUTANTS_OF_EACH = Integer.getInteger("fuzz.mutants", 12);
  private static final long[] NUMBERS = {
    -1,
    0,
    1,
    2,
    3,
    7,
    39,
    1 << 20,
    Integer.MAX_VALUE,
    Integer.MIN_VALUE,
    Long.MAX_VALUE,
    Long.MIN_VALUE
  };

  /** What the fixtures lack: the relations and functions that our own SQL uses. */
  private static final List<String> QUERIES =
      List.of(
          "SELECT sum(a) OVER (PARTITION BY b ORDER BY a ROWS 2 PRECEDING), lag(b, 1) OVER (ORDER"
              + " BY a RANGE 1 PRECEDING), ntile(2) OVER () FROM %s",
          "SELECT b, median(a), string_agg(b, ',' ORDER BY a), stddev(a), count(DISTINCT a) FROM %s"
              + " GROUP BY ROLLUP (b)",
          "SELECT * FROM %s, LATERAL unnest(ARRAY[a, 2]) WITH ORDINALITY AS u(n, place)",
          "WITH RECURSIVE r(n) AS (SELECT a FROM %s UNION SELECT (n + 1) %% 5 FROM r) SELECT * FROM"
              + " r",
          "SELECT round(a / 1.5, 2), substring(b, a, 2), b ~ 'x+', DATE '2026-01-31' + a *"
              + " INTERVAL '1 month 2 hours', ROW(a, ARRAY[b]) FROM %s");

  @TempDir Path tables;

  @TestFactory
  Stream<DynamicTest> plans() throws IOException {
    FuzzedEngine engine = new FuzzedEngine(tables);
    Map<String, Plan> plans = new LinkedHashMap<>();
    PlanFixtures.all().forEach(fixture -> plans.put(fixture.name(), fixture.plan()));
    for (String query : QUERIES) {
      String sql = query.formatted("(VALUES (1, 'x'), (2, NULL), (2, 'yz')) AS t(a, b)");
      plans.put("query " + sql, Plan.parseFrom(engine.engine().plan(new Statement.Sql(sql))));
    }
    return plans.entrySet().stream()
        .map(plan -> dynamicTest(plan.getKey(), () -> fuzz(engine, plan.getKey(), plan.getValue())))
        .onClose(engine::close);
  }

  private static void fuzz(FuzzedEngine engine, String name, Plan plan) {
    List<Message> parts = new ArrayList<>();
    collect(plan, parts);
    int mutants = MUTANTS_OF_EACH * (name.startsWith("query") ? 10 : 1);
    for (int seed = 0; seed < mutants; seed++) {
      Random random = new Random(name.hashCode() * 1_000_003L + seed * 0x9E3779B97F4A7C15L);
      byte[] mutant =
          seed % 3 == 0
              ? ByteMutations.mutate(plan.toByteArray(), random)
              : mutate(plan, new int[] {random.nextInt(parts.size())}, parts, random).toByteArray();
      String place = name + ", seed " + seed;
      Optional<ErrorCode> code =
          engine
              .run(place, new Statement.Substrait(ByteString.copyFrom(mutant)))
              .map(QueryException::code);
      if (!name.contains("RECURSIVE")) {
        assertThat(code).as(place).isNotEqualTo(Optional.of(ErrorCode.CANCELLED));
      }
    }
  }

  private static void collect(Message message, List<Message> parts) {
    parts.add(message);
    message.getAllFields().values().stream()
        .flatMap(value -> value instanceof List<?> list ? list.stream() : Stream.of(value))
        .filter(Message.class::isInstance)
        .forEach(child -> collect((Message) child, parts));
  }

  /** Changes one field of the part at which the countdown reaches zero. */
  private static Message mutate(
      Message message, int[] countdown, List<Message> parts, Random random) {
    Message.Builder builder = message.toBuilder();
    if (countdown[0]-- == 0) {
      return changeField(builder, parts, random);
    }
    message
        .getAllFields()
        .forEach(
            (field, value) -> {
              if (value instanceof Message child) {
                builder.setField(field, mutate(child, countdown, parts, random));
              } else if (value instanceof List<?> list
                  && field.getJavaType() == FieldDescriptor.JavaType.MESSAGE) {
                builder.setField(
                    field,
                    list.stream()
                        .map(child -> mutate((Message) child, countdown, parts, random))
                        .toList());
              }
            });
    return builder.build();
  }

  private static Message changeField(Message.Builder builder, List<Message> parts, Random random) {
    List<FieldDescriptor> set = List.copyOf(builder.getAllFields().keySet());
    List<FieldDescriptor> fields =
        set.isEmpty() || random.nextInt(3) == 0 ? builder.getDescriptorForType().getFields() : set;
    if (fields.isEmpty()) {
      return builder.build();
    }
    FieldDescriptor field = pick(fields, random);
    if (random.nextInt(5) == 0) {
      return builder.clearField(field).build();
    }
    Object value = valueFor(builder, field, parts, random);
    if (!field.isRepeated()) {
      return builder.setField(field, value).build();
    }
    List<Object> values = new ArrayList<>((List<?>) builder.getField(field));
    if (!values.isEmpty() && random.nextInt(3) > 0) {
      values.remove(random.nextInt(values.size()));
    }
    if (random.nextInt(3) > 0) {
      values.add(random.nextInt(values.size() + 1), value);
    }
    return builder.setField(field, values).build();
  }

  private static Object valueFor(
      Message.Builder builder, FieldDescriptor field, List<Message> parts, Random random) {
    long number = NUMBERS[random.nextInt(NUMBERS.length)];
    return switch (field.getJavaType()) {
      case INT -> (Object) (int) number;
      case LONG -> number;
      case FLOAT -> number / 0f;
      case DOUBLE -> number / 0d;
      case BOOLEAN -> random.nextBoolean();
      case STRING -> pick(List.of("", "add", "sum", "rank", "substring:str", "é\0"), random);
      case BYTE_STRING ->
          ByteString.copyFrom(
              ByteMutations.mutate(new byte[pick(List.of(1, 15, 16, 17), random)], random));
      case ENUM ->
          field
              .getEnumType()
              .findValueByNumberCreatingIfUnknown(
                  random.nextInt(field.getEnumType().getValues().size() + 1));
      case MESSAGE -> {
        List<Message> alike =
            parts.stream()
                .filter(part -> part.getDescriptorForType().equals(field.getMessageType()))
                .toList();
        yield alike.isEmpty() || random.nextInt(5) == 0
            ? builder.newBuilderForField(field).build()
            : pick(alike, random);
      }
    };
  }

  private static <T> T pick(List<T> choices, Random random) {
    return choices.get(random.nextInt(choices.size()));
  }
}
