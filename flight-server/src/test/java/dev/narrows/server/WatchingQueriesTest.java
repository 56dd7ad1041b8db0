package dev.narrows.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.arrow.flight.FlightStatusCode.CANCELLED;
import static org.apache.arrow.flight.FlightStatusCode.INVALID_ARGUMENT;
import static org.apache.arrow.flight.FlightStatusCode.NOT_FOUND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.narrows.server.session.Query;
import dev.narrows.server.session.Request;
import dev.narrows.server.session.Session;
import dev.narrows.server.session.SqlEngine;
import dev.narrows.server.session.Statement;
import org.apache.arrow.flight.CancelFlightInfoRequest;
import org.apache.arrow.flight.CancelStatus;
import org.apache.arrow.flight.FlightClient;
import org.apache.arrow.flight.FlightDescriptor;
import org.apache.arrow.flight.FlightInfo;
import org.apache.arrow.flight.FlightStream;
import org.apache.arrow.flight.PollInfo;
import org.junit.jupiter.api.Test;

/** Polling, cancelling, and the table of queries. */
class WatchingQueriesTest extends ServerFixture {
  private static final String ENDLESS =
      "SELECT sum(n % 7) FROM generate_series(1, 200000000000) AS s(n)";

  @Test
  void aPollTellsProgressUntilItIsCancelled() {
    PollInfo poll = poll(ENDLESS);
    while (poll.getProgress().orElseThrow() == 0) {
      poll = client.pollInfo(poll.getFlightDescriptor().orElseThrow());
    }
    assertThat(poll.getProgress().orElseThrow()).isLessThan(1);
    FlightInfo info = poll.getFlightInfo();
    FlightDescriptor again = poll.getFlightDescriptor().orElseThrow();
    assertThat(client.cancelFlightInfo(new CancelFlightInfoRequest(info)).getStatus())
        .isEqualTo(CancelStatus.CANCELLED);
    assertFails(() -> complete(client.pollInfo(again)), CANCELLED, "CANCELLED: ");
    assertFails(() -> rows(info), CANCELLED, "CANCELLED: ");
  }

  @Test
  void aPolledQueryRunsOnceThoughItsResultIsLarge() throws Exception {
    FlightInfo info = complete(poll("SELECT n FROM generate_series(1, 1000000) AS s(n)"));
    assertThat(rows(info)).hasSize(1_000_000);
    assertThat(rows("SELECT state, row_count FROM system.queries ORDER BY id"))
        .containsExactly("finished,1000000", "running,0");
    assertFails(
        () -> complete(poll("SELECT 1 / (n - 5) FROM generate_series(1, 9) AS s(n)")),
        INVALID_ARGUMENT,
        "DIVISION_BY_ZERO");
    assertThat(rows(complete(poll("CREATE TEMP TABLE t AS SELECT 1")))).isEmpty();
    PollInfo given = poll("CREATE TEMP TABLE u AS " + ENDLESS);
    rows(
        "CANCEL QUERY "
            + rows("SELECT min(id) FROM system.queries WHERE state = 'running'").getFirst());
    assertFails(() -> complete(given), CANCELLED, "CANCELLED: ");
    assertFails(() -> rows(given.getFlightInfo()), CANCELLED, "Send it again");
    assertThat(rows("TABLE t")).containsExactly("1");
  }

  @Test
  void aPolledQueryEndsWithItsConnection() throws Exception {
    try (FlightClient leaving = FlightClient.builder(allocator, server.location()).build()) {
      assertThat(
              leaving
                  .pollInfo(FlightDescriptor.command(ENDLESS.getBytes(UTF_8)))
                  .getFlightDescriptor())
          .isPresent();
    }
    while (rows("SELECT 1 FROM system.queries WHERE state = 'cancelled'").isEmpty()) {
      Thread.sleep(5);
    }
  }

  @Test
  void cancellingATicketStopsItsStream() {
    FlightInfo info = sqlClient.execute(ENDLESS);
    FlightStream stream = client.getStream(info.getEndpoints().getFirst().getTicket());
    assertThat(stream.getSchema().getFields()).hasSize(1);
    client.cancelFlightInfo(new CancelFlightInfoRequest(info));
    assertFails(() -> rows(stream), CANCELLED, "CANCELLED: ");
  }

  @Test
  void theTableOfQueriesHasIdsToCancel() throws Exception {
    assertFails(() -> rows("SELECT nope"), INVALID_ARGUMENT, "nope");
    FlightStream stream = open(ENDLESS);
    assertThat(stream.getSchema().getFields()).hasSize(1);
    String id = rows("SELECT min(id) FROM system.queries WHERE state = 'running'").getFirst();
    rows("CANCEL QUERY " + id);
    assertFails(() -> rows(stream), CANCELLED, "CANCELLED: ");
    assertThat(
            rows(
                "SELECT state, error_code, statement FROM system.queries WHERE error IS NOT NULL"
                    + " ORDER BY id"))
        .containsExactly("failed,INVALID_QUERY,SELECT nope", "cancelled,CANCELLED," + ENDLESS);
    assertFails(() -> rows("CANCEL QUERY " + id), NOT_FOUND, "no running query");
  }

  @Test
  void usersSeeAndCancelOnlyTheirOwn() {
    try (SqlEngine engine = new SqlEngine(data, settings());
        Query anns = engine.newSession("ann").open(request(ENDLESS), allocator).start()) {
      Session bob = engine.newSession("bob");
      try (Query seen =
          bob.open(request("SELECT id, current_user FROM system.queries"), allocator).start()) {
        assertThat(seen.next()).isTrue();
        assertThat(seen.batch().contentToTSVString()).endsWith("current_user\n2\tbob\n");
      }
      assertThatThrownBy(() -> bob.update(request("CANCEL QUERY 1"), allocator))
          .hasMessageContaining("no running query");
      engine.newSession("ann").update(request("CANCEL QUERY 1"), allocator);
      assertThatThrownBy(anns::next).hasMessageContaining("cancelled");
    }
  }

  private static Request request(String sql) {
    return Request.of(new Statement.Sql(sql));
  }

  private PollInfo poll(String sql) {
    return client.pollInfo(
        FlightDescriptor.command(new Statement.Sql(sql).toCommand().toByteArray()));
  }

  private FlightInfo complete(PollInfo first) {
    PollInfo poll = first;
    while (poll.getFlightDescriptor().isPresent()) {
      poll = client.pollInfo(poll.getFlightDescriptor().get());
    }
    assertThat(poll.getProgress()).contains(1.0);
    return poll.getFlightInfo();
  }
}
