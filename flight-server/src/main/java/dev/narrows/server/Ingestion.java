package dev.narrows.server;

import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.input.ArrowRows;
import dev.narrows.server.session.Session;
import dev.narrows.server.session.WhenPresent;
import dev.narrows.translator.sql.Namespace;
import java.util.List;
import org.apache.arrow.flight.FlightStream;
import org.apache.arrow.flight.sql.impl.FlightSql.CommandStatementIngest;
import org.apache.arrow.flight.sql.impl.FlightSql.CommandStatementIngest.TableDefinitionOptions;
import org.apache.arrow.flight.sql.impl.FlightSql.CommandStatementIngest.TableDefinitionOptions.TableNotExistOption;

/** Uploads, which become temporary tables. Each returns its number of rows. */
record Ingestion(Sessions sessions) {
  /** A plain DoPut. */
  long put(List<String> path, FlightStream stream) {
    if (path.size() != 1) {
      throw new QueryException(
          ErrorCode.INVALID_REQUEST, "The path of an upload is one name, that of its table");
    }
    return sessions.lasting().session().store(path.getFirst(), rowsOf(stream), WhenPresent.FAIL);
  }

  long ingest(CommandStatementIngest command, FlightStream stream) {
    boolean namesTemp = command.getSchema().equalsIgnoreCase(Namespace.TEMP.sqlName());
    boolean namesOther =
        (!namesTemp && !command.getSchema().isEmpty())
            || !(command.getCatalog().isEmpty()
                || command.getCatalog().equalsIgnoreCase(Namespace.CATALOG));
    if (namesOther || !(command.getTemporary() || namesTemp)) {
      throw new QueryException(
          ErrorCode.UNSUPPORTED,
          "Narrows never writes to your data. Ask for a temporary table, in no schema but temp.");
    }
    if (!command.getTransactionId().isEmpty()) {
      throw QueryException.unsupported("An upload in a transaction");
    }
    if (command.getOptionsCount() > 0) {
      throw QueryException.unsupported(
          "An upload with the options " + command.getOptionsMap().keySet());
    }
    TableDefinitionOptions options = command.getTableDefinitionOptions();
    Session session = sessions.lasting().session();
    if (options.getIfNotExist() == TableNotExistOption.TABLE_NOT_EXIST_OPTION_FAIL
        && !session.hasTemporary(command.getTable())) {
      throw new QueryException(
          ErrorCode.TABLE_NOT_FOUND, "This session has no temporary table " + command.getTable());
    }
    WhenPresent whenPresent =
        switch (options.getIfExists()) {
          case TABLE_EXISTS_OPTION_APPEND -> WhenPresent.APPEND;
          case TABLE_EXISTS_OPTION_REPLACE -> WhenPresent.REPLACE;
          default -> WhenPresent.FAIL;
        };
    return session.store(command.getTable(), rowsOf(stream), whenPresent);
  }

  private static ArrowRows rowsOf(FlightStream stream) {
    return PutStream.rowsOf(stream)
        .orElseThrow(
            () -> new QueryException(ErrorCode.INVALID_REQUEST, "The upload has no schema"));
  }
}
