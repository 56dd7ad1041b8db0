package dev.narrows.spark.columns;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import dev.narrows.spark.Sessions;
import dev.narrows.spark.Settings;
import dev.narrows.spark.client.SampleRows;
import dev.narrows.spark.differential.Comparison;
import dev.narrows.spark.planning.Fallbacks;
import dev.narrows.spark.translator.expression.Types;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.JoinedRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.execution.ColumnarToRowExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.vectorized.ConstantColumnVector;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.apache.spark.unsafe.types.UTF8String;
import org.junit.jupiter.api.Test;

/** Rows go from Spark through a sort in Narrows, and must come back the same in every bit. */
class ColumnsTest {
  private static final String IN_ORDER = "SELECT * FROM t ORDER BY id";
  private static final List<DataType> STRING = List.of(DataTypes.StringType);

  private final SparkSession session = Sessions.with(Map.of(Settings.MODE, "single"));

  @Test
  void everyTypeComesBack() {
    List<UnsafeRow> rows = view(SampleRows.ALL_TYPES, SampleRows.of(SampleRows.ALL_TYPES, 3000));

    assertComesBack(rows);
    Dataset<Row> spread = session.sql(IN_ORDER);
    assertThat(spread.queryExecution().toRdd().toJavaRDD().map(InternalRow::copy).collect())
        .isEqualTo(rows);
  }

  /** A fault that both directions shared would not show in a round trip. */
  @Test
  void theEngineSeesTheValuesThatSparkDoes() {
    List<DataType> types =
        SampleRows.ALL_TYPES.stream().filter(type -> !type.sql().contains("MAP")).toList();
    view(types, SampleRows.of(types, 500));
    String hashes =
        IntStream.range(0, types.size())
            .mapToObj("max(hash(c%d))"::formatted)
            .collect(Collectors.joining(", "));

    Comparison comparison =
        Comparison.of(session.sql("SELECT id, " + hashes + " FROM t GROUP BY 1"));

    assertThat(comparison.ours().failure()).isNull();
    assertThat(Fallbacks.nodes(comparison.ours().plan()))
        .extracting(SparkPlan::nodeName)
        .doesNotContain("Project")
        .contains("NarrowsAggregate");
    assertThat(comparison.difference()).isEmpty();
  }

  @Test
  void sparksVectorsAreSentWithoutBecomingRows() {
    List<DataType> types =
        SampleRows.ALL_TYPES.stream()
            .filter(type -> !type.sql().contains("VOID") && !type.sql().startsWith("TIMESTAMP"))
            .toList();
    List<UnsafeRow> rows = view(types, SampleRows.of(types, 5000));
    String folder = Sessions.temporaryFolder().resolve("t").toString();
    session.conf().set("spark.sql.parquet.datetimeRebaseModeInWrite", "CORRECTED");
    session.conf().set("spark.sql.parquet.columnarReaderBatchSize", 700);
    session.conf().set("spark.narrows.operator.Scan", false);
    session.table("t").write().parquet(folder);
    session.read().parquet(folder).createOrReplaceTempView("t");

    SparkPlan plan = session.sql(IN_ORDER).queryExecution().executedPlan();

    assertThat(plan.executeCollect()).containsExactlyElementsOf(rows);
    assertThat(Fallbacks.nodes(plan))
        .filteredOn(ColumnarToRowExec.class::isInstance)
        .singleElement()
        .satisfies(
            toRows -> {
              assertThat(toRows.longMetric("numOutputRows").value()).isEqualTo(5000);
              assertThat(toRows.longMetric("numInputBatches").value()).isZero();
            });
  }

  @Test
  void batchesStayNearTheirUsualSize() {
    List<InternalRow> rows =
        Collections.nCopies(2000, row(UTF8String.fromString("x".repeat(10_000))));
    List<byte[]> ofRows = new ArrayList<>();
    EncodedBatches.encode(rows.iterator(), STRING).forEachRemaining(ofRows::add);
    ConstantColumnVector constant = new ConstantColumnVector(2000, DataTypes.StringType);
    constant.setUtf8String(rows.get(0).getUTF8String(0));
    List<byte[]> ofVectors = new ArrayList<>();
    EncodedBatches.encodeColumnar(
            List.of(new ColumnarBatch(new ColumnVector[] {constant}, 2000)).iterator(), STRING)
        .forEachRemaining(ofVectors::add);

    for (List<byte[]> batches : List.of(ofRows, ofVectors)) {
      assertThat(batches.stream().mapToInt(EncodedBatches::rowCount).sum()).isEqualTo(2000);
      assertThat(batches.stream().mapToInt(batch -> batch.length).max().orElseThrow())
          .isBetween(500_000, 700_000);
    }
  }

  @Test
  void columnsAreAddedAndPickedWithoutDecoding() {
    List<DataType> types = SampleRows.ALL_TYPES;
    List<DataType> addedTypes = types.stream().filter(ColumnAppender::canAdd).toList();
    List<DataType> all = Stream.concat(types.stream(), addedTypes.stream()).toList();
    List<InternalRow> rows = SampleRows.of(types, 3000);
    List<InternalRow> added = SampleRows.of(addedTypes, 3000);
    List<Integer> backwards =
        IntStream.range(0, all.size()).mapToObj(column -> all.size() - 1 - column).toList();
    ColumnAppender appender = new ColumnAppender(types, addedTypes);

    Iterator<InternalRow> pending = added.iterator();
    List<UnsafeRow> found = new ArrayList<>();
    for (byte[] batch : ImmutableList.copyOf(EncodedBatches.encode(rows.iterator(), types))) {
      byte[] reversed = EncodedBatches.select(appender.append(batch, pending), all, backwards);
      byte[] restored = EncodedBatches.select(reversed, Lists.reverse(all), backwards);
      found.addAll(SampleRows.copies(EncodedBatches.decode(restored, all).rowIterator(), all));
    }

    Stream<InternalRow> joined =
        IntStream.range(0, 3000).mapToObj(row -> new JoinedRow(rows.get(row), added.get(row)));
    assertThat(found).isEqualTo(SampleRows.copies(joined.iterator(), all));
  }

  @Test
  void nullsAloneAndNoRowsComeBack() {
    InternalRow nulls = new GenericInternalRow(SampleRows.ALL_TYPES.size());

    assertComesBack(view(SampleRows.ALL_TYPES, Collections.nCopies(70, nulls)));
    assertComesBack(view(SampleRows.ALL_TYPES, List.of()));
  }

  @Test
  void wideRowsComeBack() {
    List<DataType> types =
        IntStream.range(0, 1000).mapToObj(column -> SampleRows.ALL_TYPES.get(column % 15)).toList();
    session.conf().set("spark.sql.codegen.factoryMode", "NO_CODEGEN");

    assertComesBack(view(types, SampleRows.of(types, 100)));
  }

  @Test
  void hugeStringsComeBack() {
    List<InternalRow> rows =
        Stream.of("a", "é".repeat(6 << 20), "", "b".repeat(3 << 20), "c")
            .map(text -> row(UTF8String.fromString(text)))
            .toList();

    assertComesBack(view(STRING, rows));
  }

  @Test
  void invalidUtf8IsLeftToSpark() {
    // Too long a form, a surrogate, beyond Unicode, a stray byte, and two halves of one character.
    for (List<String> strings :
        List.of(
            List.of("c080"),
            List.of("eda080"),
            List.of("f4908080"),
            List.of("61ff"),
            List.of("c3", "a9"))) {
      List<UTF8String> values =
          strings.stream().map(hex -> UTF8String.fromBytes(HexFormat.of().parseHex(hex))).toList();
      view(STRING, values.stream().map(ColumnsTest::row).toList());
      assertThatThrownBy(this::sorted).as("%s", strings).hasMessageContaining("not valid UTF-8");
    }
    UTF8String stray = UTF8String.fromBytes(new byte[] {-1});
    List<UnsafeRow> nested =
        view(
            List.of(DataType.fromDDL("array<struct<text:string>>")),
            List.of(row(new GenericArrayData(new Object[] {row(stray)}))));
    assertThatThrownBy(this::sorted).hasMessageContaining("not valid UTF-8");

    session.conf().set(Settings.RERUN, true);
    assertComesBack(nested);
  }

  private void assertComesBack(List<UnsafeRow> rows) {
    List<InternalRow> found = sorted();
    assertThat(found.size()).isEqualTo(rows.size());
    assertThat(
            IntStream.range(0, rows.size())
                .filter(row -> !found.get(row).equals(rows.get(row)))
                .findFirst())
        .as("the first row that differs")
        .isEmpty();
  }

  private List<InternalRow> sorted() {
    SparkPlan plan = session.sql(IN_ORDER).queryExecution().executedPlan();
    assertThat(Fallbacks.nodes(plan)).extracting(SparkPlan::nodeName).contains("NarrowsSort");
    return List.of(plan.executeCollect());
  }

  /**
   * Makes the view {@code t} of two partitions, with an id before the columns, and gives its rows.
   */
  private List<UnsafeRow> view(List<DataType> types, List<InternalRow> rows) {
    StructType schema = new StructType().add("id", DataTypes.IntegerType);
    for (int column = 0; column < types.size(); column++) {
      schema = schema.add("c" + column, types.get(column));
    }
    List<InternalRow> numbered = new ArrayList<>();
    rows.forEach(row -> numbered.add(new JoinedRow(row(numbered.size()), row)));
    List<UnsafeRow> copies = SampleRows.copies(numbered.iterator(), Types.members(schema));
    ((org.apache.spark.sql.classic.SparkSession) session)
        .internalCreateDataFrame(
            JavaSparkContext.fromSparkContext(session.sparkContext())
                .parallelize(new ArrayList<InternalRow>(copies), 2)
                .rdd(),
            schema,
            false)
        .createOrReplaceTempView("t");
    return copies;
  }

  private static InternalRow row(Object value) {
    return new GenericInternalRow(new Object[] {value});
  }
}
