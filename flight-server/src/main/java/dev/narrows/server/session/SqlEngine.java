package dev.narrows.server.session;

import com.google.protobuf.ByteString;
import dev.narrows.executor.Engine;
import dev.narrows.executor.EngineSettings;
import dev.narrows.executor.PreparedQuery;
import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.listing.DataSources;
import dev.narrows.translator.sql.Command;
import java.nio.file.Path;
import java.util.Objects;

/** An {@link Engine} with the SQL translator in front of it, and what all its sessions share. */
public final class SqlEngine implements AutoCloseable {
  private final Engine engine;
  private final TranslationCache translations = new TranslationCache();
  private final Definitions sharedViews = new Definitions();
  private final QueryHistory history = new QueryHistory();

  /** An engine whose queries read nothing outside the directory. */
  public SqlEngine(Path dataDirectory, EngineSettings settings) {
    this(DataSources.of(dataDirectory), settings);
  }

  public SqlEngine(DataSources sources, EngineSettings settings) {
    this.engine = new Engine(sources, settings);
  }

  public Engine engine() {
    return engine;
  }

  public static String version() {
    return Objects.requireNonNullElse(
        SqlEngine.class.getPackage().getImplementationVersion(), "development");
  }

  public QueryHistory history() {
    return history;
  }

  /** It holds nothing until a statement changes it. */
  public Session newSession(String user) {
    return new Session(this, user);
  }

  /** Carries out a CREATE VIEW for all sessions. */
  public void define(String sql) {
    if (!(Command.parse(sql) instanceof Command.Create create)
        || create.kind() != Command.Kind.VIEW
        || create.temporary()) {
      throw new QueryException(
          ErrorCode.UNSUPPORTED, "Only CREATE VIEW, without TEMP, defines something for everyone");
    }
    new Changes(newSession("")).createShared(create);
  }

  /**
   * The query as a serialized Substrait plan.
   *
   * @throws SqlException if its SQL is at fault
   * @throws QueryException if a table is
   */
  public ByteString plan(Statement query) {
    return newSession("").plan(query);
  }

  /** Each run of the query reads the files as they are then. */
  public PreparedQuery prepare(Statement query) {
    return engine.prepare(plan(query).toByteArray());
  }

  public PreparedQuery prepare(String sql) {
    return prepare(new Statement.Sql(sql));
  }

  @Override
  public void close() {
    engine.close();
    sharedViews.close();
  }

  TranslationCache translations() {
    return translations;
  }

  Definitions sharedViews() {
    return sharedViews;
  }
}
