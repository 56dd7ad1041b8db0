package dev.narrows.spark.scan;

import static org.apache.spark.sql.functions.col;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.narrows.spark.Settings;
import dev.narrows.spark.report.Coverage;
import dev.narrows.spark.scan.BothWays.Fate;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.NanoTime;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.classic.ExpressionUtils;
import org.apache.spark.sql.types.StructField;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Every kind of Parquet leaf, read as every one of Spark's types, in the usual encodings. */
class ConversionsIT {
  private static final String TYPES =
      "boolean tinyint smallint int bigint float double decimal(9,2) decimal(12,2) decimal(12,4)"
          + " decimal(20,0) decimal(38,10) string binary date timestamp timestamp_ntz months days";
  private static final String INTS = "int bigint double date months";
  private static final String WHOLE = " decimal(12,2) decimal(20,0) decimal(38,10)";
  private static final String TIMESTAMPS = "bigint days timestamp timestamp_ntz";

  /** A column's declaration, its values, and the types as which Narrows reads it. */
  private record Leaf(String declaration, List<?> values, String types) {}

  private static final List<Leaf> LEAVES =
      List.of(
          new Leaf("boolean %s", List.of(true, false), "boolean"),
          new Leaf("int32 %s (INT_8)", List.of(-128, 127), "tinyint smallint " + INTS + WHOLE),
          new Leaf("int32 %s (INT_16)", List.of(-32768, 300), "smallint " + INTS + WHOLE),
          new Leaf("int32 %s", List.of(-700_000, 2_000_000), INTS + WHOLE),
          new Leaf("int32 %s (UINT_8)", List.of(0, 255), "smallint int bigint double"),
          new Leaf("int32 %s (UINT_16)", List.of(0, 65535), "int bigint double"),
          new Leaf("int32 %s (UINT_32)", List.of(1, -1), "bigint"),
          new Leaf("int32 %s (DATE)", List.of(-500_000, 20_000), INTS + " timestamp_ntz"),
          new Leaf("int32 %s (TIME_MILLIS)", List.of(0, 3_600), INTS),
          new Leaf(
              "int32 %s (DECIMAL(7,2))",
              List.of(-99_999, 105),
              INTS + " decimal(9,2) decimal(12,2) decimal(12,4) decimal(38,10)"),
          new Leaf(
              "int64 %s",
              List.of(Long.MIN_VALUE + 1, 7L), "bigint days decimal(20,0) decimal(38,10)"),
          new Leaf("int64 %s (UINT_64)", List.of(1L, -1L), "decimal(20,0)"),
          new Leaf(
              "int64 %s (DECIMAL(7,2))",
              List.of(-9_999_999L, 105L), "decimal(9,2) decimal(12,4) decimal(38,10)"),
          new Leaf(
              "int64 %s (DECIMAL(11,2))",
              List.of(-99_999_999_999L, 105L), "bigint days decimal(12,2) decimal(38,10)"),
          new Leaf("int64 %s (TIMESTAMP(MILLIS,true))", List.of(-40L << 40, 1L), TIMESTAMPS),
          new Leaf("int64 %s (TIMESTAMP(MICROS,true))", List.of(-40L << 50, 1L), TIMESTAMPS),
          new Leaf("int64 %s (TIMESTAMP(MICROS,false))", List.of(-40L << 50, 1L), TIMESTAMPS),
          new Leaf("int64 %s (TIMESTAMP(NANOS,true))", List.of(-1L, 1L << 60), "bigint days"),
          new Leaf(
              "int96 %s",
              List.of(int96(2_000_000, 1_999), int96(2_460_000, 86_399_999_999_999L)),
              "timestamp timestamp_ntz"),
          new Leaf("float %s", List.of(0.1f, Float.NaN, -0.0f), "float double"),
          new Leaf("double %s", List.of(0.1, Double.NaN, -0.0), "double"),
          new Leaf("binary %s", List.of(text(""), text("é")), "string binary"),
          new Leaf("binary %s (STRING)", List.of(text("a"), text("日本")), "string binary"),
          new Leaf("binary %s (ENUM)", List.of(text("ON")), "string binary"),
          new Leaf("binary %s (DECIMAL(7,2))", List.of(unscaled(-129, 2)), "decimal(38,10)"),
          new Leaf("fixed_len_byte_array(2) %s", List.of(text("ab")), "binary"),
          new Leaf("fixed_len_byte_array(2) %s (FLOAT16)", List.of(text("ab")), ""),
          new Leaf("fixed_len_byte_array(16) %s (UUID)", List.of(unscaled(5, 16)), ""),
          new Leaf(
              "fixed_len_byte_array(4) %s (DECIMAL(7,2))",
              List.of(unscaled(-129, 4), unscaled(9_999_999, 4)),
              "decimal(9,2) decimal(12,2) decimal(12,4) decimal(38,10)"),
          new Leaf(
              "fixed_len_byte_array(16) %s (DECIMAL(30,2))",
              List.of(unscaled(-1, 16), unscaled(Long.MAX_VALUE, 16)), "decimal(38,10)"));

  @TempDir static Path folder;
  private final BothWays both = new BothWays();

  @BeforeAll
  static void write() throws IOException {
    MessageType schema =
        MessageTypeParser.parseMessageType(
            IntStream.range(0, LEAVES.size())
                .mapToObj(leaf -> "optional " + LEAVES.get(leaf).declaration.formatted("c" + leaf))
                .collect(Collectors.joining("; ", "message leaves { ", "; }")));
    for (String name : List.of("plain-1", "dictionary-1", "plain-2", "dictionary-2")) {
      try (ParquetWriter<Group> writer =
          ExampleParquetWriter.builder(new LocalOutputFile(folder.resolve(name)))
              .withType(schema)
              .withWriterVersion(
                  name.endsWith("1") ? WriterVersion.PARQUET_1_0 : WriterVersion.PARQUET_2_0)
              .withDictionaryEncoding(name.startsWith("dictionary"))
              .build()) {
        writer.write(new SimpleGroup(schema));
        for (int row = 0; row < 12; row++) {
          writer.write(row(schema, row));
        }
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"CORRECTED", "LEGACY"})
  void convertsAsSparkDoes(String rebase) {
    both.set("spark.sql.parquet.datetimeRebaseModeInRead", rebase);
    both.set("spark.sql.parquet.int96RebaseModeInRead", rebase);
    for (String type : words(rebase.equals("LEGACY") ? "date timestamp timestamp_ntz" : TYPES)) {
      String schema = schema(type, rebase);
      both.assertOffloaded(both.spark.read().schema(schema).parquet(folder.toString()));
    }
  }

  /** Statistics are those of the stored values, and must rule out none of the converted ones. */
  @ParameterizedTest
  @ValueSource(strings = {"CORRECTED", "LEGACY"})
  void findsEachValueByAFilter(String rebase) {
    both.set("spark.sql.parquet.datetimeRebaseModeInRead", rebase);
    both.set("spark.sql.parquet.int96RebaseModeInRead", rebase);
    for (String type : words(rebase.equals("LEGACY") ? "date timestamp timestamp_ntz" : TYPES)) {
      Dataset<Row> rows = both.spark.read().schema(schema(type, rebase)).parquet(folder.toString());
      both.set(Settings.ENABLED, "false");
      List<InternalRow> values = BothWays.collect(rows).subList(1, 3);
      both.set(Settings.ENABLED, "true");
      for (InternalRow row : values) {
        Dataset<Row> found = rows;
        for (StructField field : rows.schema().fields()) {
          Object value = row.get(rows.schema().fieldIndex(field.name()), field.dataType());
          found =
              found.where(
                  col(field.name())
                      .equalTo(ExpressionUtils.column(Literal.create(value, field.dataType()))));
        }
        Coverage.reset();
        assertThat(BothWays.collect(found)).as(type).contains(row);
        assertThat(Coverage.report().whollyOffloaded()).as(both::reasons).isEqualTo(1);
      }
    }
  }

  /** Some writers store what the annotation does not allow, and Spark takes it as it is. */
  @Test
  void givesNoOtherValueForANumberThatIsTooWide(@TempDir Path other) throws IOException {
    MessageType schema =
        MessageTypeParser.parseMessageType(
            "message m { required int32 a (UINT_8); required int32 b (UINT_16); required int32 c"
                + " (INT_8); required int32 d (DECIMAL(2,0)); }");
    try (ParquetWriter<Group> writer =
        ExampleParquetWriter.builder(new LocalOutputFile(other.resolve("file")))
            .withType(schema)
            .build()) {
      for (int value : List.of(-1, 1, 300, 70_000)) {
        writer.write(
            new SimpleGroup(schema)
                .append("a", value)
                .append("b", value)
                .append("c", value)
                .append("d", value));
      }
    }
    for (String column :
        List.of(
            "a smallint",
            "a int",
            "b int",
            "c tinyint",
            "c int",
            "d decimal(2,0)",
            "d decimal(4,2)")) {
      assertThat(both.read(other.toString(), column)).as(column).isNotEqualTo(Fate.LEFT);
    }
  }

  @Test
  void leavesSplitBytesToSpark(@TempDir Path other) throws IOException {
    MessageType schema = MessageTypeParser.parseMessageType("message m { required double a; }");
    try (ParquetWriter<Group> writer =
        ExampleParquetWriter.builder(new LocalOutputFile(other.resolve("file")))
            .withType(schema)
            .withDictionaryEncoding(false)
            .withByteStreamSplitEncoding(true)
            .build()) {
      writer.write(new SimpleGroup(schema).append("a", 0.1));
    }
    assertThat(both.read(other.toString(), "a double")).isIn(Fate.FAILED, Fate.RERUN);
  }

  /** There are hundreds, which {@code -Dconversions=1000} runs. */
  @Test
  void leavesTheOtherPairsToSpark() {
    List<String> others = new ArrayList<>();
    for (int leaf = 0; leaf < LEAVES.size(); leaf++) {
      for (String type : words(TYPES)) {
        if (!words(LEAVES.get(leaf).types).contains(type)) {
          others.add(column(leaf, type));
        }
      }
    }
    Collections.shuffle(others, new Random(1));
    both.set(Settings.RERUN, "false");
    assertThat(others.stream().limit(Integer.getInteger("conversions", 20)))
        .allSatisfy(
            column ->
                assertThatThrownBy(
                        both.spark.read().schema(column).parquet(folder.toString())::collectAsList)
                    .hasMessageContaining("SCHEMA_MISMATCH"));
  }

  private static String schema(String type, String rebase) {
    return IntStream.range(0, LEAVES.size())
        .filter(leaf -> words(LEAVES.get(leaf).types).contains(type))
        .filter(leaf -> !rebase.equals("LEGACY") || isRebasedAlike(LEAVES.get(leaf), type))
        .mapToObj(leaf -> column(leaf, type))
        .collect(Collectors.joining(", "));
  }

  /** A legacy column is read only as a type for which Spark rebases it just as for its own. */
  private static boolean isRebasedAlike(Leaf leaf, String type) {
    return leaf.declaration.contains("DATE")
        || (!type.equals("date") && leaf.declaration.contains("false") == type.endsWith("ntz"));
  }

  private static String column(int leaf, String type) {
    return "c%d %s"
        .formatted(
            leaf,
            type.replace("months", "interval year to month")
                .replace("days", "interval day to second"));
  }

  private static List<String> words(String text) {
    return Pattern.compile(" ").splitAsStream(text).toList();
  }

  private static Group row(MessageType schema, int row) {
    Group group = new SimpleGroup(schema);
    for (int leaf = 0; leaf < LEAVES.size(); leaf++) {
      List<?> values = LEAVES.get(leaf).values;
      Object value = values.get(row % values.size());
      switch (schema.getType(leaf).asPrimitiveType().getPrimitiveTypeName()) {
        case BOOLEAN -> group.add(leaf, (Boolean) value);
        case INT32 -> group.add(leaf, (Integer) value);
        case INT64 -> group.add(leaf, (Long) value);
        case FLOAT -> group.add(leaf, (Float) value);
        case DOUBLE -> group.add(leaf, (Double) value);
        default -> group.add(leaf, (Binary) value);
      }
    }
    return group;
  }

  private static Binary text(String text) {
    return Binary.fromString(text);
  }

  private static Binary int96(int julianDay, long nanoseconds) {
    return new NanoTime(julianDay, nanoseconds).toBinary();
  }

  private static Binary unscaled(long value, int bytes) {
    byte[] wide = ByteBuffer.allocate(16).putLong(value >> 63).putLong(value).array();
    return Binary.fromConstantByteArray(Arrays.copyOfRange(wide, 16 - bytes, 16));
  }
}
