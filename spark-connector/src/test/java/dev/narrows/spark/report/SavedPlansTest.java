package dev.narrows.spark.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.narrows.spark.Sessions;
import dev.narrows.spark.Settings;
import dev.narrows.spark.client.Input;
import dev.narrows.spark.columns.EncodedBatches;
import dev.narrows.spark.server.NarrowsCommand;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.TaskContext$;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SavedPlansTest {
  @TempDir Path folder;
  private final SparkSession spark = Sessions.with(Sessions.QUICK);

  @Test
  void narrowsRunGivesSparksRowsForAPlanOfFilesAndOfRowsFromSpark() throws Exception {
    String table = folder.resolve("table").toString();
    spark
        .sql("SELECT id, id % 2 p FROM range(0, 10, 1, 1)")
        .write()
        .partitionBy("p")
        .parquet(table);
    Path names = Files.writeString(folder.resolve("names.csv"), "0,even\n1,odd\n");
    spark.read().parquet(table).createTempView("numbers");
    spark.read().schema("p int, name string").csv(names.toString()).createTempView("names");
    String query = "SELECT name, sum(id) FROM numbers JOIN names USING (p) GROUP BY 1 ORDER BY 1";
    spark.conf().set(Settings.SAVE_PLANS, folder.toString());
    List<String> offloaded = lines(query);
    spark.conf().set(Settings.ENABLED, false);
    List<String> sparks = lines(query);

    assertThat(offloaded).isEqualTo(sparks).hasSize(2);
    assertThat(plans()).hasSize(1);
    assertThat(run(plans().get(0))).isEqualTo(sparks);
  }

  @Test
  void sendsAllOfAnInputThatIsTooLargeToSaveAndSaysSo() throws IOException {
    List<DataType> types = List.of(DataTypes.IntegerType);
    Iterator<InternalRow> rows =
        IntStream.range(0, 900_000)
            .<InternalRow>mapToObj(number -> new GenericInternalRow(new Object[] {number}))
            .iterator();
    List<byte[]> batches = new ArrayList<>();
    EncodedBatches.encode(rows, types).forEachRemaining(batches::add);
    Input large = new Input(types, batches::iterator);

    List<Input> sent =
        SavedPlans.in(folder.toString(), spark.sparkContext())
            .save(new byte[0], List.of(large, large), TaskContext$.MODULE$.empty());
    assertThat(sent)
        .hasSize(2)
        .allSatisfy(
            input ->
                assertThat(input.batches().get()).toIterable().containsExactlyElementsOf(batches));
    assertThat(plans()).singleElement().asString().endsWith("-without-inputs.substrait");
  }

  private List<String> lines(String query) {
    return spark.sql(query).collectAsList().stream().map(row -> row.mkString(",")).toList();
  }

  private List<Path> plans() throws IOException {
    try (Stream<Path> plans = Files.list(folder.resolve(spark.sparkContext().applicationId()))) {
      return plans.toList();
    }
  }

  private List<String> run(Path plan) throws Exception {
    Process narrows =
        NarrowsCommand.start(folder, List.of(), List.of("run", "--format=csv", plan.toString()));
    List<String> lines = narrows.inputReader(UTF_8).lines().toList();
    assertThat(narrows.waitFor()).as("%s", lines).isZero();
    return lines.subList(1, lines.size());
  }
}
