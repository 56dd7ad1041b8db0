package dev.narrows.spark.golden;

import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SaveMode;
import org.apache.spark.sql.SparkSession;

/** The tables that Spark's own runner makes for its golden files. */
public final class GoldenTables {
  private static final String WISCONSIN =
      Stream.of(
              "unique1",
              "unique2",
              "two",
              "four",
              "ten",
              "twenty",
              "hundred",
              "thousand",
              "twothousand",
              "fivethous",
              "tenthous",
              "odd",
              "even")
          .map(column -> column + " int, ")
          .collect(Collectors.joining("", "", "stringu1 string, stringu2 string, string4 string"));

  private GoldenTables() {}

  public static void create(SparkSession session, Path testData) {
    save(
        "testdata",
        session.sql("SELECT int(id) AS key, string(id) AS value FROM range(1, 101, 1, 1)"));
    save(
        "arraydata",
        session.sql(
            "SELECT arraycol, array(arraycol) AS nestedarraycol FROM VALUES array(1, 2, 3),"
                + " array(2, 3, 4) AS v(arraycol)"));
    save(
        "mapdata",
        session.sql(
            """
            SELECT map_from_entries(transform(sequence(1, 6 - int(id)), key -> struct(key, chr(96 + key) || id))) AS mapcol
            FROM range(1, 6)\
            """));
    save("aggtest", read(session, testData.resolve("postgresql/agg.data"), "a int, b float"));
    save("onek", read(session, testData.resolve("postgresql/onek.data"), WISCONSIN));
    save("tenk1", read(session, testData.resolve("postgresql/tenk.data"), WISCONSIN));
  }

  private static Dataset<Row> read(SparkSession session, Path file, String schema) {
    return session
        .read()
        .option("delimiter", "\t")
        .schema(schema)
        .csv(file.toAbsolutePath().toString());
  }

  private static void save(String table, Dataset<Row> rows) {
    rows.write().mode(SaveMode.Overwrite).saveAsTable(table);
  }
}
