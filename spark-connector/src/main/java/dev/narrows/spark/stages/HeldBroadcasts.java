package dev.narrows.spark.stages;

import dev.narrows.extensions.proto.InputSource;
import dev.narrows.spark.client.Input;
import dev.narrows.spark.client.RunningPlan;
import dev.narrows.spark.client.ServerClient;
import dev.narrows.spark.server.Servers;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.apache.spark.TaskContext;
import org.apache.spark.util.TaskCompletionListener;
import org.apache.spark.util.ThreadUtils;
import org.jspecify.annotations.Nullable;

/** Sends each broadcast to this executor's server once, and has it kept while tasks read it. */
final class HeldBroadcasts {
  /** Bridges the gap between one task of a stage and the next. */
  private static final long MILLISECONDS_KEPT_IDLE = 1000;

  private static final ScheduledExecutorService RELEASER =
      ThreadUtils.newDaemonSingleThreadScheduledExecutor("narrows-broadcasts");

  /** A server that was restarted has a new client, and holds nothing. */
  private record Key(long broadcast, ServerClient client) {}

  private static final Map<Key, Holding> HOLDINGS = new HashMap<>();

  private static final class Holding {
    final String name = UUID.randomUUID().toString();

    /** Guarded by the map of holdings. */
    int users;

    private @Nullable RunningPlan call;

    synchronized void send(ServerClient client, Input rows) {
      if (call == null) {
        call = client.hold(name, rows);
      }
    }

    synchronized void close() {
      if (call != null) {
        call.close();
      }
    }
  }

  private HeldBroadcasts() {}

  static Input asInput(BatchBroadcast broadcast, TaskContext task) {
    Key key = new Key(broadcast.id(), Servers.client());
    Holding holding = retain(key);
    task.addTaskCompletionListener((TaskCompletionListener) ended -> releaseLater(key, holding));
    holding.send(key.client(), new Input(broadcast.types(), broadcast::batches));
    return new Input(
        broadcast.types(),
        broadcast::batches,
        InputSource.newBuilder().setHeld(holding.name).build());
  }

  private static Holding retain(Key key) {
    synchronized (HOLDINGS) {
      Holding holding = HOLDINGS.computeIfAbsent(key, unheld -> new Holding());
      holding.users++;
      return holding;
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored") // Nothing waits for a release.
  private static void releaseLater(Key key, Holding holding) {
    RELEASER.schedule(() -> release(key, holding), MILLISECONDS_KEPT_IDLE, TimeUnit.MILLISECONDS);
  }

  private static void release(Key key, Holding holding) {
    synchronized (HOLDINGS) {
      if (--holding.users > 0) {
        return;
      }
      HOLDINGS.remove(key);
    }
    holding.close();
  }
}
