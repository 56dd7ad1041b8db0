package dev.narrows.server;

import com.google.protobuf.Any;
import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import dev.narrows.server.session.Request;
import dev.narrows.server.session.Session;
import dev.narrows.server.session.Statement;
import dev.narrows.server.session.TableName;
import java.util.List;
import java.util.Optional;
import org.apache.arrow.flight.FlightDescriptor;
import org.apache.arrow.flight.sql.FlightSqlUtils;
import org.apache.arrow.flight.sql.impl.FlightSql.CommandPreparedStatementQuery;
import org.apache.arrow.flight.sql.impl.FlightSql.CommandStatementQuery;
import org.apache.arrow.flight.sql.impl.FlightSql.CommandStatementSubstraitPlan;
import org.apache.arrow.vector.types.pojo.Schema;

/**
 * What a descriptor asks to have run.
 *
 * @param requests one, or one for each set of values of a prepared statement
 * @param promise what preparing the statement said of its columns, where that must still hold
 */
record Order(
    FlightDescriptor descriptor,
    boolean isFlightSql,
    List<Request> requests,
    Optional<Promise> promise) {
  /** Empty if it is one of Flight SQL's other commands. A path is the name of a table. */
  static Optional<Order> of(FlightDescriptor descriptor, PreparedStatements statements) {
    if (!descriptor.isCommand()) {
      return Optional.of(of(descriptor, false, TableName.selectAll(descriptor.getPath())));
    }
    byte[] bytes = descriptor.getCommand();
    if (!Statement.isFlightSql(bytes)) {
      return Optional.of(of(descriptor, false, Statement.parse(bytes)));
    }
    Any command = FlightSqlUtils.parseOrThrow(bytes);
    if (command.is(CommandStatementQuery.class)
        || command.is(CommandStatementSubstraitPlan.class)) {
      return Optional.of(of(descriptor, true, Statement.parse(bytes)));
    }
    if (!command.is(CommandPreparedStatementQuery.class)) {
      return Optional.empty();
    }
    PreparedStatements.Prepared prepared =
        statements.get(
            FlightSqlUtils.unpackOrThrow(command, CommandPreparedStatementQuery.class)
                .getPreparedStatementHandle(),
            Call.current().user());
    // The types of values may change those of columns.
    Optional<Promise> promise =
        prepared.values().isEmpty() ? Optional.of(prepared.promise()) : Optional.empty();
    return Optional.of(new Order(descriptor, true, prepared.requests(), promise));
  }

  Schema describe(Session session) {
    Schema schema = session.describe(requests.getFirst());
    promise.ifPresent(made -> made.check(schema));
    for (Request other : requests.subList(1, requests.size())) {
      if (!session.describe(other).equals(schema)) {
        throw new QueryException(
            ErrorCode.SCHEMA_MISMATCH,
            "These sets of values give columns of different types. Cast the parameters.");
      }
    }
    return schema;
  }

  /** For GetSchema, which may ask before the parameters have values. */
  Schema columns(Session session) {
    Request first = requests.getFirst();
    return first.parameters().isEmpty()
        ? session.signature(first.statement()).columns()
        : describe(session);
  }

  /** The schema as this client gets it. */
  Schema shown(Schema schema) {
    return isFlightSql ? ColumnMetadata.addTo(schema) : schema;
  }

  private static Order of(FlightDescriptor descriptor, boolean isFlightSql, Statement statement) {
    return new Order(descriptor, isFlightSql, List.of(Request.of(statement)), Optional.empty());
  }
}
