package dev.narrows.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.sql.Types;
import java.util.List;
import org.apache.arrow.flight.Action;
import org.apache.arrow.flight.Criteria;
import org.apache.arrow.flight.FlightDescriptor;
import org.apache.arrow.flight.FlightInfo;
import org.apache.arrow.flight.FlightStatusCode;
import org.apache.arrow.flight.FlightStream;
import org.apache.arrow.flight.sql.FlightSqlClient;
import org.apache.arrow.flight.sql.util.TableRef;
import org.apache.arrow.vector.VarBinaryVector;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Each way of sending a query. */
@SuppressWarnings("try") // Flight declares that closing may be interrupted.
class CommandsTest extends ServerFixture {
  private static final String QUERY = "SELECT id, name FROM people ORDER BY id";
  private static final List<String> ROWS = List.of("1,Zoë", "2,null");
  private static final Schema SCHEMA =
      new Schema(
          List.of(
              Field.nullable("id", new ArrowType.Int(32, true)),
              Field.nullable("name", ArrowType.Utf8.INSTANCE)));

  private static final Schema FOR_DRIVERS = ColumnMetadata.addTo(SCHEMA);

  @BeforeEach
  void writeTable() throws Exception {
    write("people.parquet", "FROM (VALUES (2, NULL), (1, 'Zoë')) AS people(id, name)");
  }

  @Test
  void statement() throws Exception {
    assertThat(rows(QUERY)).isEqualTo(ROWS);
    assertThat(sqlClient.getExecuteSchema(QUERY).getSchema()).isEqualTo(FOR_DRIVERS);
  }

  @Test
  void plainSqlAsDescriptorOrTicket() throws Exception {
    // A line feed is also the first byte of every Flight SQL command.
    FlightDescriptor descriptor = FlightDescriptor.command(("\n" + QUERY).getBytes(UTF_8));

    assertThat(rows(client.getInfo(descriptor))).isEqualTo(ROWS);
    assertThat(client.getSchema(descriptor).getSchema()).isEqualTo(SCHEMA);
    assertThat(rows(open(QUERY))).isEqualTo(ROWS);
  }

  @Test
  void substrait() throws Exception {
    var plan = new FlightSqlClient.SubstraitPlan(act(NarrowsServer.PLAN_ACTION), "0.87.0");

    assertThat(rows(sqlClient.executeSubstrait(plan))).isEqualTo(ROWS);
    assertThat(sqlClient.getExecuteSubstraitSchema(plan).getSchema()).isEqualTo(FOR_DRIVERS);
    try (var prepared = sqlClient.prepare(plan)) {
      assertThat(rows(prepared.execute())).isEqualTo(ROWS);
    }
  }

  @Test
  void preparedStatement() throws Exception {
    FlightDescriptor command;
    try (var prepared = sqlClient.prepare(QUERY)) {
      assertThat(prepared.getResultSetSchema()).isEqualTo(FOR_DRIVERS);
      assertThat(prepared.fetchSchema().getSchema()).isEqualTo(FOR_DRIVERS);
      assertThat(rows(prepared.execute())).isEqualTo(ROWS);
      assertThat(rows(prepared.execute())).isEqualTo(ROWS);
      command = prepared.execute().getDescriptor();
    }
    assertFails(() -> client.getInfo(command), FlightStatusCode.NOT_FOUND, "closed");
  }

  @Test
  void emptyResultsAndRepeatedNames() throws Exception {
    assertThat(rows("SELECT id FROM people WHERE id > 5")).isEmpty();
    assertThat(rows("SELECT id AS x, name AS x FROM people WHERE id = 1")).containsExactly("1,Zoë");
  }

  @Test
  void explain() {
    assertThat(new String(act(NarrowsServer.EXPLAIN_ACTION), UTF_8))
        .contains("Sort", "Scan people");
  }

  @Test
  void tablesIncludeBrokenOnes() throws Exception {
    Files.writeString(data.resolve("broken.parquet"), "not Parquet");

    assertThat(rows(sqlClient.getTables(null, "public", null, null, false)))
        .containsExactly("narrows,public,broken,TABLE", "narrows,public,people,TABLE");
    assertThat(rows(sqlClient.getTables("", null, null, null, false))).isEmpty();
    assertThat(rows(sqlClient.getTables(null, "%", "p%_e", List.of("TABLE"), false))).hasSize(1);
    assertThat(rows(sqlClient.getTables(null, null, null, List.of("VIEW"), false))).isEmpty();
    FlightInfo withSchemas = sqlClient.getTables("narrows", "public", null, null, true);
    try (FlightStream stream =
        client.getStream(withSchemas.getEndpoints().getFirst().getTicket())) {
      assertThat(stream.next()).isTrue();
      byte[] schema = ((VarBinaryVector) stream.getRoot().getVector("table_schema")).get(1);
      Field id = Schema.deserializeMessage(ByteBuffer.wrap(schema)).findField("id");
      assertThat(id.getType()).isEqualTo(new ArrowType.Int(32, true));
      assertThat(id.getMetadata())
          .containsEntry("ARROW:FLIGHT:SQL:TABLE_NAME", "people")
          .containsEntry("ARROW:FLIGHT:SQL:TYPE_NAME", "integer")
          .containsEntry("ARROW:FLIGHT:SQL:PRECISION", "10");
    }
  }

  @Test
  void factsAboutTheServer() throws Exception {
    assertThat(rows(sqlClient.getSqlInfo())).contains("0,Narrows");
    assertThat(rows(sqlClient.getTableTypes()))
        .containsExactly("LOCAL TEMPORARY", "SYSTEM TABLE", "TABLE", "VIEW");
    assertThat(rows(sqlClient.getCatalogs())).containsExactly("narrows");
    assertThat(rows(sqlClient.getSchemas(null, "%t%m%")))
        .containsExactly("narrows,information_schema", "narrows,system", "narrows,temp");
    assertThat(rows(sqlClient.getXdbcTypeInfo(Types.DECIMAL)))
        .containsExactly(
            "decimal,3,38,null,null,[\"precision\",\"scale\"],1,false,2,false,false,false,null,0,38,3,null,10,null");
    TableRef people = TableRef.of(null, null, "people");
    assertThat(rows(sqlClient.getPrimaryKeys(people))).isEmpty();
    assertThat(rows(sqlClient.getImportedKeys(people))).isEmpty();
    assertThat(rows(sqlClient.getExportedKeys(people))).isEmpty();
    assertThat(rows(sqlClient.getCrossReference(people, people))).isEmpty();
  }

  @Test
  void eachTableIsAFlight() throws Exception {
    FlightInfo people = Iterables.getOnlyElement(client.listFlights(Criteria.ALL));
    assertThat(people.getDescriptor().getPath()).containsExactly("public", "people");
    assertThat(rows(people)).containsExactlyInAnyOrderElementsOf(ROWS);
    assertThat(rows(client.getInfo(people.getDescriptor())))
        .containsExactlyInAnyOrderElementsOf(ROWS);
    assertThat(client.listFlights(new Criteria("x%".getBytes(UTF_8)))).isEmpty();
  }

  @Test
  void theCatalogIsThereInSql() throws Exception {
    rows("CREATE TEMP VIEW v (price) AS SELECT 1.50, ARRAY[now()] AS times");
    assertThat(rows("DESCRIBE v")).containsExactly("price,decimal(3,2)", "times,timestamptz[]");
    assertThat(
            rows(
                """
                SELECT table_type, column_name, ordinal_position, data_type, numeric_scale
                FROM information_schema.tables NATURAL JOIN information_schema.columns
                WHERE table_schema IN ('public', 'temp') ORDER BY table_name, ordinal_position
                """))
        .containsExactly(
            "BASE TABLE,id,1,integer,0",
            "BASE TABLE,name,2,varchar,null",
            "VIEW,price,1,decimal(3,2),2",
            "VIEW,times,2,timestamptz[],null");
    assertThat(
            rows(
                "SELECT DISTINCT kind FROM information_schema.routines WHERE routine_name = 'sum'"))
        .containsExactly("aggregate");
    assertThat(rows("SELECT current_catalog, current_schema(), version() LIKE 'Narrows %'"))
        .containsExactly("narrows,public,true");
    assertThat(rows("EXPLAIN " + QUERY)).anyMatch(line -> line.contains("Scan people"));
  }

  private byte[] act(String action) {
    return client.doAction(new Action(action, QUERY.getBytes(UTF_8))).next().getBody();
  }
}
