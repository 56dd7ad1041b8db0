package dev.narrows.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.arrow.flight.FlightStatusCode.INVALID_ARGUMENT;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import dev.narrows.executor.EngineSettings;
import dev.narrows.extensions.proto.ExchangeRequest;
import dev.narrows.extensions.proto.ExchangeSummary;
import dev.narrows.extensions.proto.InputSource;
import dev.narrows.extensions.proto.ShuffleBlocks;
import dev.narrows.extensions.proto.ShuffleWrite;
import io.substrait.proto.NamedStruct;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.flight.Action;
import org.apache.arrow.flight.FlightClient.ExchangeReaderWriter;
import org.apache.arrow.flight.FlightDescriptor;
import org.apache.arrow.flight.FlightStatusCode;
import org.apache.arrow.flight.FlightStream;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.vector.BigIntVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.VectorUnloader;
import org.apache.arrow.vector.ipc.WriteChannel;
import org.apache.arrow.vector.ipc.message.MessageSerializer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The protocol, as Arrow's own client speaks it. The fixture checks that no call leaves anything.
 */
@SuppressWarnings("try") // Flight declares that closing may be interrupted.
class ExchangeTest extends ServerFixture {
  private static final byte[] END_OF_STREAM = {-1, -1, -1, -1, 0, 0, 0, 0};
  private static final String SORTED =
      "SELECT n::BIGINT * 7919 % 1000003 AS n FROM generate_series(1, 1000000) AS t(n) ORDER BY 1";

  @Override
  EngineSettings settings() {
    return EngineSettings.forMemory(32 << 20).withThreads(2);
  }

  @BeforeEach
  void nameTheInputs() throws SQLException {
    write("a.parquet", "SELECT 0::BIGINT AS n");
    write("b.parquet", "SELECT 0::BIGINT AS n");
  }

  @Test
  void aPlanReadsItsInputsAndEndsWithASummary() throws Exception {
    try (var call =
        begin(request("SELECT a.n FROM a JOIN b ON a.n = 2 * b.n ORDER BY 1", 2).setBatchRows(2))) {
      send(call, batchOf(6, 1));
      send(call, batchOf(2, 4, 5));
      send(call, END_OF_STREAM);
      send(call, batchOf(1, 2, 3));
      send(call, END_OF_STREAM);
      FlightStream result = call.getReader();

      assertThat(result.next()).isTrue();
      assertThat(result.getRoot().getVector(0)).hasToString("[2, 4]");
      assertThat(result.next()).isTrue();
      assertThat(result.getRoot().getVector(0)).hasToString("[6]");
      assertThat(result.next()).isTrue();
      assertThat(
              ExchangeSummary.parseFrom(result.getLatestMetadata().nioBuffer())
                  .getTotal()
                  .getRows())
          .isEqualTo(3);
      assertThat(result.next()).isFalse();
    }
  }

  @Test
  void aCallOutlastsTheServersTimeLimits() throws Exception {
    ExchangeRequest.Builder request = request("SELECT n FROM a", 1);
    Duration brief = Duration.ofMillis(300);
    stop();
    start(ServerSettings.onLoopback(0).withQueryTimeout(brief).withIdleTimeout(brief));
    try (var call = begin(request)) {
      Thread.sleep(brief.multipliedBy(3));
      send(call, batchOf(1));
      send(call, END_OF_STREAM);

      assertThat(count(call.getReader())).isEqualTo(1);
    }
  }

  /** Each of these would fill the memory by itself, and none ends until the last has begun. */
  @Test
  void unreadResultsKeepNoCallWaiting() throws Exception {
    List<ExchangeReaderWriter> calls = new ArrayList<>();
    List<Integer> firstRows = new ArrayList<>();
    for (int index = 0; index < 4; index++) {
      calls.add(begin(request(SORTED, 0)));
      assertThat(calls.getLast().getReader().next()).isTrue();
      firstRows.add(calls.getLast().getReader().getRoot().getRowCount());
      assertThat(server.engine().waitingQueries()).isZero();
    }
    for (ExchangeReaderWriter call : calls) {
      try (call) {
        assertThat(firstRows.removeFirst() + count(call.getReader())).isEqualTo(1_000_000);
      }
    }
  }

  @Test
  void oneCallsResultFeedsAnotherCall() throws Exception {
    try (var source = begin(request(SORTED, 0));
        var target = begin(request("SELECT DISTINCT n FROM a", 1))) {
      while (source.getReader().next() && source.getReader().getLatestMetadata() == null) {
        send(target, serialize(source.getReader().getRoot()));
      }
      send(target, END_OF_STREAM);

      assertThat(count(target.getReader())).isEqualTo(1_000_000);
    }
  }

  @Test
  void aCancelDuringTheUploadFreesTheInputs() throws Exception {
    ExchangeReaderWriter call = begin(request("SELECT n FROM a", 1));
    byte[] batch = batchOf(new long[50_000]);
    while (server.engine().bytesOnDisk() == 0) {
      send(call, batch);
    }
    call.getReader().cancel("enough", null);

    awaitNoQueries();
  }

  @Test
  void aBrokenRequestIsRefusedByName() throws Exception {
    assertRefused(request("SELECT n FROM a", 1), "to their ends", batchOf(1));
    assertRefused(request("SELECT n FROM a", 1), "no Arrow record batch", "text".getBytes(UTF_8));
    ExchangeRequest.Builder noColumns =
        request("SELECT 1", 0).addInputs(NamedStruct.getDefaultInstance());
    assertRefused(noColumns, "does not hold the columns", batchOf(1));
    assertRefused(
        request("SELECT 'x'", 0).setResult(server.engine().substraitSchema("a")),
        "SCHEMA_MISMATCH");
  }

  /** Its frames are several times the server's memory. */
  @Test
  void aShuffleOfTwoThousandPartitionsSpillsAndIsReadBack(@TempDir Path local) throws Exception {
    stop();
    start(ServerSettings.onLoopback(0).withLocalFolders(new LocalFolders(List.of(local))));
    Path file = Files.createFile(local.resolve("map"));
    String numbers =
        "SELECT n::BIGINT * 2654435761 % 1000000007 * 4294967296 + n, n::INTEGER FROM"
            + " generate_series(1, 6000000) AS t(n)";
    ShuffleWrite.Builder write =
        ShuffleWrite.newBuilder().setPath(file.toString()).setPartitions(2000).setRotation(1);
    List<Long> lengths;
    try (var call = begin(request(numbers, 0).setShuffle(write))) {
      assertThat(call.getReader().next()).isTrue();
      lengths =
          ExchangeSummary.parseFrom(call.getReader().getLatestMetadata().nioBuffer())
              .getShuffle()
              .getLengthsList();
      assertThat(call.getReader().next()).isFalse();
    }
    assertThat(server.engine().spilledBytes()).isPositive();

    String lows = "SELECT count(*), min(n % 4294967296 % 2000), max(n % 4294967296 % 2000) FROM a";
    try (var call =
        begin(request(lows, 1).putSources(0, block(file, lengths.get(0), lengths.get(1))))) {
      assertThat(call.getReader().next()).isTrue();
      assertThat(call.getReader().getRoot().contentToTSVString()).endsWith("\n3000\t0\t0\n");
      count(call.getReader());
    }
    assertRefused(request(lows, 1).putSources(0, block(file, 1, 100)), "Block 0 of input 0");
  }

  @Test
  void shuffleFilesLieOnlyInTheOwnersFolders(@TempDir Path folder) throws Exception {
    Path local = Files.createDirectory(folder.resolve("local"));
    Path outside = Files.writeString(folder.resolve("outside"), "kept");
    Files.createSymbolicLink(local.resolve("up"), folder);
    assertNotPermitted(Files.createFile(local.resolve("inside")));

    stop();
    start(ServerSettings.onLoopback(0).withLocalFolders(new LocalFolders(List.of(local))));
    assertNotPermitted(outside);
    assertNotPermitted(local.resolve("../outside"));
    assertNotPermitted(local.resolve("up/outside"));
    assertThat(outside).hasContent("kept");
  }

  @Test
  void aHeldInputServesOtherCallsUntilItsOwnEnds() throws Exception {
    ExchangeReaderWriter holder =
        begin(
            ExchangeRequest.newBuilder()
                .setHold("evens")
                .addInputs(server.engine().substraitSchema("b")));
    send(holder, batchOf(2, 4));
    send(holder, END_OF_STREAM);
    assertThat(holder.getReader().next()).isTrue();

    ExchangeRequest.Builder task =
        request("SELECT a.n FROM b JOIN a ON a.n = b.n", 2)
            .setStage("one")
            .putSources(1, InputSource.newBuilder().setHeld("evens").build());
    for (long own = 2; own <= 4; own += 2) {
      try (var call = begin(task)) {
        send(call, batchOf(1, own, 3));
        send(call, END_OF_STREAM);
        assertThat(call.getReader().next()).isTrue();
        assertThat(call.getReader().getRoot().getVector(0)).hasToString("[" + own + "]");
        count(call.getReader());
      }
    }
    assertThat(server.engine().reservedBytes()).isPositive();

    holder.getReader().cancel("enough", null);
    holder.getReader().close();
    awaitNoQueries();
  }

  private void assertNotPermitted(Path file) throws IOException {
    ShuffleWrite.Builder write =
        ShuffleWrite.newBuilder().setPath(file.toString()).setPartitions(1);
    for (var request :
        List.of(
            request("SELECT 1", 0).setShuffle(write),
            request("SELECT n FROM a", 1).putSources(0, block(file, 0, 4)))) {
      assertFails(
          () -> count(begin(request).getReader()), FlightStatusCode.UNAUTHORIZED, "local folders");
    }
  }

  private static InputSource block(Path file, long offset, long length) {
    ShuffleBlocks.Builder blocks = ShuffleBlocks.newBuilder();
    blocks.addBlocksBuilder().setPath(file.toString()).setOffset(offset).setLength(length);
    return InputSource.newBuilder().setBlocks(blocks).build();
  }

  private void assertRefused(ExchangeRequest.Builder request, String words, byte[]... messages) {
    ExchangeReaderWriter call = begin(request);
    for (byte[] message : messages) {
      send(call, message);
    }
    call.getWriter().completed();
    assertFails(() -> count(call.getReader()), INVALID_ARGUMENT, words);
  }

  private ExchangeRequest.Builder request(String sql, int inputCount) throws IOException {
    List<String> tables = List.of("a", "b").subList(0, inputCount);
    var answers = client.doAction(new Action(NarrowsServer.PLAN_ACTION, sql.getBytes(UTF_8)));
    ByteString plan = ByteString.copyFrom(answers.next().getBody());
    assertThat(answers).isExhausted();
    return ExchangeRequest.newBuilder()
        .setPlan(InputPlans.reading(tables, plan))
        .addAllInputs(tables.stream().map(server.engine()::substraitSchema).toList());
  }

  private ExchangeReaderWriter begin(ExchangeRequest.Builder request) {
    ExchangeReaderWriter call = client.doExchange(FlightDescriptor.command(new byte[0]));
    send(call, request.build().toByteArray());
    return call;
  }

  private void send(ExchangeReaderWriter call, byte[] message) {
    ArrowBuf buffer = allocator.buffer(message.length);
    buffer.writeBytes(message);
    call.getWriter().putMetadata(buffer);
  }

  private byte[] batchOf(long... values) throws IOException {
    try (var column = new BigIntVector("n", allocator)) {
      for (int row = 0; row < values.length; row++) {
        column.setSafe(row, values[row]);
      }
      column.setValueCount(values.length);
      return serialize(VectorSchemaRoot.of(column));
    }
  }

  private static byte[] serialize(VectorSchemaRoot rows) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (var batch = new VectorUnloader(rows).getRecordBatch()) {
      MessageSerializer.serialize(new WriteChannel(Channels.newChannel(bytes)), batch);
    }
    return bytes.toByteArray();
  }

  private static long count(FlightStream result) {
    long rows = 0;
    while (result.next()) {
      rows += result.getRoot().getRowCount();
    }
    return rows;
  }
}
