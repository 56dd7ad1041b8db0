package dev.narrows.cli;

import dev.narrows.executor.error.QueryException;
import dev.narrows.server.session.Query;
import dev.narrows.server.session.Request;
import dev.narrows.server.session.Session;
import dev.narrows.server.session.SqlEngine;
import dev.narrows.server.session.Statement;
import dev.narrows.translator.sql.Command;
import java.io.IOException;
import java.util.Optional;
import java.util.OptionalDouble;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.jspecify.annotations.Nullable;

/** The server's engine in this process. It opens no port, and so starts sooner. */
final class LocalConnection implements Connection {
  private final SqlEngine engine;
  private final Session session;
  private volatile @Nullable Query running;

  /** The engine is this one's own from now on. */
  LocalConnection(SqlEngine engine) {
    this.engine = engine;
    session = engine.newSession("");
  }

  @Override
  public void query(Statement statement, ResultPrinter printer) throws IOException {
    try (BufferAllocator allocator = new RootAllocator();
        Query query = session.open(Request.of(statement), allocator)) {
      running = query;
      printer.print(query.start().batch(), query::next);
    } finally {
      running = null;
    }
  }

  @Override
  public void cancel() {
    Optional.ofNullable(running).ifPresent(query -> query.cancel(QueryException.cancelled()));
  }

  @Override
  public OptionalDouble progress() {
    Query query = running;
    return query == null ? OptionalDouble.empty() : OptionalDouble.of(query.progress());
  }

  @Override
  public byte[] plan(Statement statement) {
    return session.plan(statement).toByteArray();
  }

  @Override
  public String explain(Statement statement, Command.Detail detail) {
    return session.explain(statement, detail);
  }

  @Override
  public void close() {
    engine.close();
    session.close();
  }
}
