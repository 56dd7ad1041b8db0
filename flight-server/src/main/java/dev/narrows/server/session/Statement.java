package dev.narrows.server.session;

import com.google.protobuf.Any;
import com.google.protobuf.ByteString;
import com.google.protobuf.InvalidProtocolBufferException;
import dev.narrows.translator.sql.SqlException;
import org.apache.arrow.flight.sql.FlightSqlUtils;
import org.apache.arrow.flight.sql.impl.FlightSql.CommandStatementQuery;
import org.apache.arrow.flight.sql.impl.FlightSql.CommandStatementSubstraitPlan;
import org.apache.arrow.flight.sql.impl.FlightSql.SubstraitPlan;

/** A query as a client sends it. */
public sealed interface Statement {
  /** The Flight SQL command that carries this statement. */
  Any toCommand();

  /** SQL text. */
  record Sql(String text) implements Statement {
    @Override
    public Any toCommand() {
      return Any.pack(CommandStatementQuery.newBuilder().setQuery(text).build());
    }
  }

  /** A serialized Substrait plan. */
  record Substrait(ByteString plan) implements Statement {
    @Override
    public Any toCommand() {
      return Any.pack(
          CommandStatementSubstraitPlan.newBuilder()
              .setPlan(SubstraitPlan.newBuilder().setPlan(plan))
              .build());
    }
  }

  /** Reads Flight SQL's statement or Substrait command, or else bytes that are just UTF-8 SQL. */
  static Statement parse(byte[] bytes) {
    if (isFlightSql(bytes)) {
      Any command = FlightSqlUtils.parseOrThrow(bytes);
      return command.is(CommandStatementSubstraitPlan.class)
          ? new Substrait(
              FlightSqlUtils.unpackOrThrow(command, CommandStatementSubstraitPlan.class)
                  .getPlan()
                  .getPlan())
          : new Sql(FlightSqlUtils.unpackOrThrow(command, CommandStatementQuery.class).getQuery());
    }
    ByteString text = ByteString.copyFrom(bytes);
    if (!text.isValidUtf8()) {
      throw new SqlException(
          SqlException.Kind.SYNTAX, "The request is neither a Flight SQL command nor UTF-8 SQL");
    }
    return new Sql(text.toStringUtf8());
  }

  /** SQL may happen to parse as a protobuf message, but never as one with this type. */
  static boolean isFlightSql(byte[] bytes) {
    try {
      return Any.parseFrom(bytes).getTypeUrl().contains("/arrow.flight.protocol.sql.");
    } catch (InvalidProtocolBufferException notProtobuf) {
      return false;
    }
  }
}
