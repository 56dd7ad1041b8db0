package dev.narrows.server.session;

import static com.google.common.base.Verify.verify;

import com.google.protobuf.ByteString;
import dev.narrows.executor.input.ArrowRows;
import dev.narrows.executor.operator.result.ArrowTypes;
import dev.narrows.executor.substrait.SubstraitTypes;
import dev.narrows.executor.type.Field;
import dev.narrows.translator.sql.Command;
import io.substrait.proto.Expression.Literal;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.types.pojo.Schema;

/**
 * What one client's statements share: a user, settings, and temporary tables and views. Any number
 * of threads may use it at once.
 */
public final class Session implements AutoCloseable {
  private final SqlEngine shared;
  private final String user;
  private final Settings settings = new Settings();
  private final Definitions temporary = new Definitions();

  Session(SqlEngine shared, String user) {
    this.shared = shared;
    this.user = user;
  }

  public Settings settings() {
    return settings;
  }

  /** The columns that the statement would give. Nothing runs. */
  public Schema describe(Request request) {
    return loggingFailure(request.statement(), () -> Action.of(request, this).schema());
  }

  /**
   * The statement's parameters, and its columns as far as they can be told without their values.
   */
  public Signature signature(Statement statement) {
    return loggingFailure(
        statement,
        () -> {
          List<Field> parameters = Action.of(Request.of(statement), this).parameters();
          List<Literal> nulls = parameters.stream().map(Session::nullOf).toList();
          return new Signature(
              Action.of(new Request(statement, nulls), this).schema(),
              ArrowTypes.schema(parameters));
        });
  }

  public record Signature(Schema columns, Schema parameters) {}

  /** A run of the statement, for the caller to start. Its batches come from the allocator. */
  public Query open(Request request, BufferAllocator allocator) {
    return open(request, _ -> {}, allocator);
  }

  /** The check sees the columns of a query before that runs, and refuses them by throwing. */
  public Query open(Request request, Consumer<Schema> check, BufferAllocator allocator) {
    return open(
        request.statement(), query -> Action.of(request, this).run(query, check, allocator));
  }

  /** Carries out a statement that is for its effect. Returns the rows that it put in a table. */
  public long update(Request request, BufferAllocator allocator) {
    try (Query query = open(request, allocator).start()) {
      verify(!query.next());
      return query.rowCount();
    }
  }

  /** The query as a serialized Substrait plan. */
  public ByteString plan(Statement query) {
    try (Lookup tables = new Lookup(this)) {
      return tables.plan(Request.of(query));
    }
  }

  /** What EXPLAIN gives, for SQL or a plan. */
  public String explain(Statement query, Command.Detail detail) {
    Action explanation = new Explanation(this, Request.of(query), detail);
    StringBuilder text = new StringBuilder();
    try (BufferAllocator allocator = new RootAllocator();
        Query lines = open(query, run -> explanation.run(run, _ -> {}, allocator)).start()) {
      while (lines.next()) {
        for (int row = 0; row < lines.batch().getRowCount(); row++) {
          text.append(lines.batch().getVector(0).getObject(row)).append('\n');
        }
      }
    }
    return text.toString();
  }

  /** Copies the rows into a temporary table, which changes only once all are there. */
  public long store(String name, ArrowRows rows, WhenPresent whenPresent) {
    return new Changes(this).store(name, rows, whenPresent);
  }

  public boolean hasTemporary(String name) {
    return temporary.has(name);
  }

  public Listing listing() {
    return new Listing(this);
  }

  /** Frees the temporary tables, each once no query is reading it. */
  @Override
  public void close() {
    temporary.close();
  }

  SqlEngine shared() {
    return shared;
  }

  String user() {
    return user;
  }

  Definitions temporary() {
    return temporary;
  }

  private Query open(Statement statement, Function<Query, Rows> work) {
    return shared.history().open(user, statement, work);
  }

  /** A statement that fails before it can run is a part of the history too. */
  private <T> T loggingFailure(Statement statement, Supplier<T> step) {
    try {
      return step.get();
    } catch (RuntimeException failure) {
      shared.history().addFailure(user, statement, failure);
      throw failure;
    }
  }

  private static Literal nullOf(Field parameter) {
    return Literal.newBuilder().setNull(SubstraitTypes.toProto(parameter.type())).build();
  }
}
