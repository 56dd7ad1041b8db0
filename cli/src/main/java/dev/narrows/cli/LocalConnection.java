package dev.narrows.cli;

import dev.narrows.executor.EngineSettings;
import dev.narrows.executor.PreparedQuery;
import dev.narrows.executor.QueryResult;
import dev.narrows.executor.listing.DataSources;
import dev.narrows.server.SqlEngine;
import dev.narrows.server.Statement;
import dev.narrows.executor.error.Cancellation;
import dev.narrows.executor.error.QueryException;
import java.io.IOException;
import java.util.OptionalDouble;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;

/** The server's engine in this process. It opens no port, and so starts sooner. */
final class LocalConnection implements Connection {
  private final SqlEngine engine;
  private volatile Cancellation running = new Cancellation();

  LocalConnection(DataSources sources, EngineSettings settings) {
    this.engine = new SqlEngine(sources, settings);
  }

  @Override
  public void query(Statement statement, ResultPrinter printer) throws IOException {
    running = new Cancellation();
    PreparedQuery query = running.call(() -> engine.prepareForNow(statement));
    try (BufferAllocator allocator = new RootAllocator();
        QueryResult result = running.call(() -> query.execute(allocator))) {
      printer.print(result.batch(), result::next);
    }
  }

  @Override
  public void cancel() {
    running.cancel(QueryException.cancelled());
  }

  @Override
  public OptionalDouble progress() {
    return OptionalDouble.empty();
  }

  @Override
  public byte[] plan(Statement statement) {
    return engine.plan(statement).toByteArray();
  }

  @Override
  public String explain(Statement statement) {
    return engine.prepareForNow(statement).explain();
  }

  @Override
  public void close() {
    engine.close();
  }
}
