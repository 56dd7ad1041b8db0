package dev.narrows.server;

import static org.apache.arrow.flight.FlightStatusCode.INVALID_ARGUMENT;
import static org.apache.arrow.flight.FlightStatusCode.NOT_FOUND;
import static org.apache.arrow.flight.FlightStatusCode.RESOURCE_EXHAUSTED;
import static org.apache.arrow.flight.FlightStatusCode.UNIMPLEMENTED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import org.apache.arrow.flight.Action;
import org.apache.arrow.flight.FlightDescriptor;
import org.apache.arrow.flight.FlightStream;
import org.apache.arrow.flight.Ticket;
import org.apache.arrow.flight.sql.FlightSqlClient;
import org.junit.jupiter.api.Test;

class ErrorsTest extends ServerFixture {
  @Test
  void mistakesInSql() {
    assertFails(() -> rows("SELEC 1"), INVALID_ARGUMENT, "SYNTAX: ");
    assertFails(() -> rows("SELECT nothing"), INVALID_ARGUMENT, "nothing");
    assertFails(() -> rows("SELECT * FROM absent"), NOT_FOUND, "TABLE_NOT_FOUND: ", "absent");
    assertFails(() -> rows(open("SELECT * FROM absent")), NOT_FOUND, "absent");
    assertFails(() -> sqlClient.prepare("SELECT * FROM absent"), NOT_FOUND, "absent");
  }

  @Test
  void requestsThatAreNoQuery() {
    byte[] nonsense = {(byte) 0xff, 1, 2};

    assertFails(() -> rows(client.getStream(new Ticket(nonsense))), INVALID_ARGUMENT, "UTF-8");
    assertFails(() -> client.getInfo(FlightDescriptor.path("t")), NOT_FOUND, "no table t");
    assertFails(
        () -> sqlClient.executeSubstrait(new FlightSqlClient.SubstraitPlan(nonsense, "")),
        INVALID_ARGUMENT,
        "INVALID_PLAN: ");
    assertFails(() -> sqlClient.executeUpdate("DELETE FROM t"), UNIMPLEMENTED, "UNSUPPORTED: ");
  }

  @Test
  void callsThatTheServerDoesNotOfferHaveACodeToo() {
    assertFails(
        () -> sqlClient.beginTransaction(), UNIMPLEMENTED, "UNSUPPORTED: ", "BeginTransaction");
    assertFails(
        () -> client.doAction(new Action("CancelFlightInfo")).next(),
        INVALID_ARGUMENT,
        "INVALID_REQUEST: ",
        "CancelFlightInfo");
    assertFails(
        () -> client.doAction(new Action("CreatePreparedStatement", new byte[] {-1})).next(),
        INVALID_ARGUMENT,
        "INVALID_REQUEST: ");
  }

  @Test
  void aLongMessageIsCut() {
    var failure = new QueryException(ErrorCode.INVALID_VALUE, "語".repeat(100_000));

    assertThat(FlightErrors.toFlight(failure).status().description())
        .startsWith("INVALID_VALUE: 語")
        .endsWith("...")
        .hasSizeLessThan(700);
  }

  @Test
  void nestingWithinTheLimitWorksAndPastItIsRefused() throws Exception {
    assertThat(rows("SELECT 1" + " + 1".repeat(199))).containsExactly("200");
    assertFails(
        () -> rows("SELECT " + "abs(".repeat(100_000) + "1" + ")".repeat(100_000)),
        INVALID_ARGUMENT,
        "LIMIT_EXCEEDED: ");
  }

  @Test
  void aFailureInTheLastRowFailsTheStream() throws Exception {
    write("numbers.parquet", "SELECT range AS n FROM range(1000000)");

    assertFails(
        () -> rows("SELECT 1 / (999999 - n) FROM numbers"), INVALID_ARGUMENT, "DIVISION_BY_ZERO: ");
  }

  @Test
  void runningOutOfMemoryDoesNotBlameTheFile() throws Exception {
    write("notes.parquet", "SELECT repeat('x', 70000000) AS note");

    assertFails(
        () -> rows("SELECT max(note) FROM notes"),
        RESOURCE_EXHAUSTED,
        "OUT_OF_MEMORY: Out of memory in a scan");
  }

  @Test
  void runningOutOfMemoryFailsOneQuery() throws Exception {
    write("numbers.parquet", "SELECT range AS n FROM range(10000)");
    FlightStream other = open("SELECT n FROM numbers");

    assertFails(
        () -> rows("SELECT repeat('x', 50000 + n::int) FROM numbers"),
        RESOURCE_EXHAUSTED,
        "OUT_OF_MEMORY: ",
        "--memory");
    assertThat(rows(other)).hasSize(10_000);
    assertThat(rows("SELECT count(*) FROM numbers")).containsExactly("10000");
  }
}
