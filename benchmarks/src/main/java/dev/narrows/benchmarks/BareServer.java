package dev.narrows.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import org.apache.arrow.flight.FlightClient;
import org.apache.arrow.flight.FlightDescriptor;
import org.apache.arrow.flight.FlightEndpoint;
import org.apache.arrow.flight.FlightInfo;
import org.apache.arrow.flight.FlightProducer.ServerStreamListener;
import org.apache.arrow.flight.FlightServer;
import org.apache.arrow.flight.FlightStream;
import org.apache.arrow.flight.Location;
import org.apache.arrow.flight.NoOpFlightProducer;
import org.apache.arrow.flight.PutResult;
import org.apache.arrow.flight.Ticket;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.VectorLoader;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.VectorUnloader;
import org.apache.arrow.vector.ipc.message.ArrowRecordBatch;
import org.apache.arrow.vector.types.pojo.Schema;

/**
 * The most that Arrow Flight can do: a server that only replays batches from its memory. It gets
 * them from Narrows when it is first asked for a query, so both send the same bytes.
 */
final class BareServer extends NoOpFlightProducer {
  private static final int QUEUED_BYTES = 2 << 20;

  private record Result(Schema schema, List<ArrowRecordBatch> batches) {}

  private final BufferAllocator allocator = new RootAllocator();
  private final ExecutorService senders = Executors.newCachedThreadPool();
  private final Map<String, Result> results = new ConcurrentHashMap<>();
  private final FlightClient narrows;

  private BareServer(Location source) {
    narrows = FlightClient.builder(allocator, source).build();
  }

  /** Takes the URL of Narrows, prints its own port, and ends when its input does. */
  public static void main(String[] arguments) throws IOException {
    BareServer producer = new BareServer(new Location(URI.create(arguments[0])));
    FlightServer server =
        FlightServer.builder(producer.allocator, Location.forGrpcInsecure("127.0.0.1", 0), producer)
            .backpressureThreshold(QUEUED_BYTES)
            .build()
            .start();
    System.out.println(server.getPort());
    System.in.transferTo(OutputStream.nullOutputStream());
    Runtime.getRuntime().halt(0);
  }

  @Override
  public FlightInfo getFlightInfo(CallContext context, FlightDescriptor descriptor) {
    FlightEndpoint endpoint = new FlightEndpoint(new Ticket(descriptor.getCommand()));
    return FlightInfo.builder(
            resultOf(descriptor.getCommand()).schema(), descriptor, List.of(endpoint))
        .build();
  }

  @Override
  public void getStream(CallContext context, Ticket ticket, ServerStreamListener client) {
    Result result = resultOf(ticket.getBytes());
    Semaphore events = new Semaphore(0);
    client.setOnReadyHandler(events::release);
    client.setOnCancelHandler(events::release);
    // A small result never waits, and so needs no other thread.
    Executor sender = result.batches().size() > 1 ? senders : Runnable::run;
    sender.execute(() -> send(result, client, events));
  }

  /** It stands for the call that binds a statement's parameters. */
  @Override
  public Runnable acceptPut(
      CallContext context, FlightStream stream, StreamListener<PutResult> client) {
    return () -> {
      while (stream.next()) {
        stream.getRoot().clear();
      }
      client.onCompleted();
    };
  }

  private void send(Result result, ServerStreamListener client, Semaphore events) {
    try (VectorSchemaRoot root = VectorSchemaRoot.create(result.schema(), allocator)) {
      client.setUseZeroCopy(true);
      client.start(root);
      for (ArrowRecordBatch batch : result.batches()) {
        while (result.batches().size() > 1 && !client.isReady() && !client.isCancelled()) {
          events.acquireUninterruptibly();
        }
        new VectorLoader(root).load(batch);
        client.putNext();
      }
    }
    client.completed();
  }

  private Result resultOf(byte[] sql) {
    return results.computeIfAbsent(new String(sql, UTF_8), _ -> fetch(sql));
  }

  private Result fetch(byte[] sql) {
    FlightStream stream = narrows.getStream(new Ticket(sql));
    List<ArrowRecordBatch> batches = new ArrayList<>();
    while (stream.next()) {
      batches.add(new VectorUnloader(stream.getRoot()).getRecordBatch());
    }
    return new Result(stream.getSchema(), batches);
  }
}
