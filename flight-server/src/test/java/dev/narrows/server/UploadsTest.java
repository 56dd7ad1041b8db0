package dev.narrows.server;

import static dev.narrows.server.session.Rows.row;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.arrow.flight.FlightStatusCode.ALREADY_EXISTS;
import static org.apache.arrow.flight.FlightStatusCode.INVALID_ARGUMENT;
import static org.apache.arrow.flight.FlightStatusCode.NOT_FOUND;
import static org.apache.arrow.flight.FlightStatusCode.UNIMPLEMENTED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.narrows.server.session.Rows;
import java.util.List;
import org.apache.arrow.flight.Action;
import org.apache.arrow.flight.AsyncPutListener;
import org.apache.arrow.flight.FlightDescriptor;
import org.apache.arrow.flight.sql.FlightSqlClient.ExecuteIngestOptions;
import org.apache.arrow.flight.sql.FlightSqlClient.SubstraitPlan;
import org.apache.arrow.flight.sql.impl.FlightSql.CommandStatementIngest.TableDefinitionOptions;
import org.apache.arrow.flight.sql.impl.FlightSql.CommandStatementIngest.TableDefinitionOptions.TableExistsOption;
import org.apache.arrow.flight.sql.impl.FlightSql.CommandStatementIngest.TableDefinitionOptions.TableNotExistOption;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.dictionary.Dictionary;
import org.apache.arrow.vector.dictionary.DictionaryProvider.MapDictionaryProvider;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.apache.arrow.vector.types.pojo.Schema;
import org.junit.jupiter.api.Test;

/** Tables that a client sends. */
class UploadsTest extends ServerFixture {
  private static final Schema NAMES =
      new Schema(
          List.of(
              Field.nullable("id", new ArrowType.Int(8, false)),
              Field.nullable("name", ArrowType.Utf8.INSTANCE)));

  @Test
  void ingestCreatesAppendsAndReplaces() throws Exception {
    write("t.parquet", "SELECT range AS id, range * 10 AS amount FROM range(300)");
    String join = "SELECT name, amount FROM t JOIN names USING (id) ORDER BY id";
    assertThat(
            ingest(
                TableExistsOption.TABLE_EXISTS_OPTION_FAIL,
                NAMES,
                row(200, "ann"),
                row(null, "no")))
        .isEqualTo(2);
    assertThat(rows(join)).containsExactly("ann,2000");
    ingest(TableExistsOption.TABLE_EXISTS_OPTION_APPEND, NAMES, row(1, null));
    ingest(TableExistsOption.TABLE_EXISTS_OPTION_APPEND, NAMES, row(255, "bob"));
    assertThat(rows(join)).containsExactly("null,10", "ann,2000", "bob,2550");

    byte[] plan =
        client
            .doAction(new Action(NarrowsServer.PLAN_ACTION, "TABLE names".getBytes(UTF_8)))
            .next()
            .getBody();
    assertThat(rows(sqlClient.executeSubstrait(new SubstraitPlan(plan, ""))))
        .containsExactly("200,ann", "null,no", "1,null", "255,bob");

    Schema other = new Schema(NAMES.getFields().reversed());
    assertFails(
        () -> ingest(TableExistsOption.TABLE_EXISTS_OPTION_APPEND, other, row("cy", 3)),
        INVALID_ARGUMENT,
        "(id smallint, name ");
    assertFails(
        () -> ingest(TableExistsOption.TABLE_EXISTS_OPTION_FAIL, NAMES, row(3, "cy")),
        ALREADY_EXISTS,
        "names");
    ingest(TableExistsOption.TABLE_EXISTS_OPTION_REPLACE, other, row("cy", 3));
    assertThat(rows(join)).containsExactly("cy,30");
  }

  @Test
  void onlyTemporaryTablesAreTaken() {
    TableDefinitionOptions mustExist =
        TableDefinitionOptions.newBuilder()
            .setIfNotExist(TableNotExistOption.TABLE_NOT_EXIST_OPTION_FAIL)
            .build();
    try (VectorSchemaRoot empty = VectorSchemaRoot.create(NAMES, allocator)) {
      assertFails(
          () ->
              sqlClient.executeIngest(
                  empty, new ExecuteIngestOptions("t", mustExist, false, null, null, null)),
          UNIMPLEMENTED,
          "never writes to your data");
      assertFails(
          () ->
              sqlClient.executeIngest(
                  empty, new ExecuteIngestOptions("t", mustExist, true, null, null, null)),
          NOT_FOUND,
          "no temporary table t");
    }
    assertThat(data).isEmptyDirectory();
  }

  @Test
  void aPlainPutDecodesDictionaries() throws Exception {
    DictionaryEncoding encoding = new DictionaryEncoding(1, false, null);
    Field colour =
        new Field("colour", new FieldType(true, new ArrowType.Int(32, true), encoding), List.of());
    Schema entries = new Schema(NAMES.getFields().subList(1, 2));
    try (Rows colours = Rows.listed(entries, List.of(row("red"), row("green")), allocator);
        Rows codes =
            Rows.listed(
                new Schema(List.of(colour)), List.of(row(1), row(), row(0), row(1)), allocator)) {
      assertThat(colours.next().getAsBoolean()).isTrue();
      var dictionaries =
          new MapDictionaryProvider(new Dictionary(colours.batch().getVector(0), encoding));
      var upload =
          client.startPut(
              FlightDescriptor.path("my \"table\""),
              codes.batch(),
              dictionaries,
              new AsyncPutListener());
      while (codes.next().getAsBoolean()) {
        upload.putNext();
      }
      upload.completed();
      upload.getResult();
    }
    assertThat(rows(client.getInfo(FlightDescriptor.path("my \"table\""))))
        .containsExactly("green", "null", "red", "green");
  }

  @Test
  void anUploadThatIsCutOffLeavesNothing() throws Exception {
    try (Rows rows = Rows.listed(NAMES, List.of(row(1, "ann")), allocator)) {
      var upload =
          client.startPut(FlightDescriptor.path("names"), rows.batch(), new AsyncPutListener());
      assertThat(rows.next().getAsBoolean()).isTrue();
      upload.putNext();
      while (server.engine().reservedBytes() == 0) {
        Thread.sleep(5);
      }
      upload.error(new IllegalStateException("The client has failed"));
    }
    awaitNoQueries();
    assertFails(() -> rows("TABLE names"), NOT_FOUND, "There is no table names");
  }

  private long ingest(TableExistsOption ifExists, Schema schema, List<?>... values) {
    TableDefinitionOptions definition =
        TableDefinitionOptions.newBuilder()
            .setIfNotExist(TableNotExistOption.TABLE_NOT_EXIST_OPTION_CREATE)
            .setIfExists(ifExists)
            .build();
    try (Rows rows = Rows.listed(schema, List.of(values), allocator)) {
      assertThat(rows.next().getAsBoolean()).isTrue();
      return sqlClient.executeIngest(
          rows.batch(), new ExecuteIngestOptions("names", definition, true, null, null, null));
    }
  }
}
