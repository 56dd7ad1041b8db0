package dev.narrows.server;

import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.input.HeldTable;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The inputs that calls hold for other calls of the same user. */
final class HeldTables {
  private record Key(String user, String name) {}

  private final Map<Key, HeldTable> tables = new ConcurrentHashMap<>();

  /** Keeps the table until the call ends. */
  void hold(String name, HeldTable table, Call call) {
    Key key = new Key(call.user(), name);
    tables.put(key, table);
    call.onEnd(
        () -> {
          tables.remove(key, table);
          table.close();
        });
  }

  /** The caller closes it. */
  HeldTable retain(String name, Call call) {
    HeldTable table = tables.get(new Key(call.user(), name));
    if (table == null || !table.retain()) {
      throw new QueryException(ErrorCode.UNKNOWN_HANDLE, "No call holds an input named " + name);
    }
    return table;
  }
}
