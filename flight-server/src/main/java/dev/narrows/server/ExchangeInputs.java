package dev.narrows.server;

import dev.narrows.executor.Engine;
import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.input.HeldTable;
import dev.narrows.executor.input.InputTable;
import dev.narrows.executor.plan.Table;
import dev.narrows.executor.shuffle.ShuffleBlock;
import dev.narrows.executor.shuffle.ShuffleTable;
import dev.narrows.executor.substrait.SubstraitTypes;
import dev.narrows.executor.substrait.TaskMessages;
import dev.narrows.executor.type.Field;
import dev.narrows.extensions.ShuffleFrames;
import dev.narrows.extensions.proto.ExchangeRequest;
import dev.narrows.extensions.proto.InputSource;
import dev.narrows.extensions.proto.ShuffleBlocks;
import io.substrait.proto.NamedStruct;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;

/** The inputs of one {@link Exchange}, wherever their rows are. */
final class ExchangeInputs implements AutoCloseable {
  private final Engine engine;
  private final HeldTables held;
  private final LocalFolders folders;
  private final Call call;
  private final List<Table> tables = new ArrayList<>();
  private final Queue<Runnable> releases = new ConcurrentLinkedQueue<>();
  private long spilledBytes;

  ExchangeInputs(Engine engine, HeldTables held, LocalFolders folders, Call call) {
    this.engine = engine;
    this.held = held;
    this.folders = folders;
    this.call = call;
  }

  void receive(ExchangeRequest request, Upload upload) {
    for (NamedStruct columns : request.getInputsList()) {
      List<Field> fields = SubstraitTypes.fields(columns);
      InputSource source =
          request.getSourcesOrDefault(tables.size(), InputSource.getDefaultInstance());
      tables.add(
          switch (source.getKindCase()) {
            case FILES -> engine.files(TaskMessages.files(source.getFiles()));
            case BLOCKS -> blocks(fields, source.getBlocks());
            case HELD -> retain(source.getHeld());
            case KIND_NOT_SET -> sent(fields, upload);
          });
    }
  }

  /** Leaves the one input, whose rows were sent, to other calls until this one ends. */
  Table holdAs(String name) {
    if (tables.size() != 1 || !(tables.getFirst() instanceof InputTable rows)) {
      throw new QueryException(
          ErrorCode.INVALID_REQUEST, "A request to hold an input must send the rows of just one");
    }
    releases.clear();
    held.hold(name, engine.hold(rows), call);
    return rows;
  }

  List<Table> tables() {
    return List.copyOf(tables);
  }

  long spilledBytes() {
    return spilledBytes;
  }

  /** Any thread may call this, any number of times. */
  @Override
  public void close() {
    for (Runnable release = releases.poll(); release != null; release = releases.poll()) {
      release.run();
    }
  }

  private Table sent(List<Field> fields, Upload upload) {
    InputTable table = engine.newInput(nextName(), fields);
    releases.add(table::close);
    upload.forEachBatch(table::append);
    table.seal();
    spilledBytes += table.spilledBytes();
    return table;
  }

  private Table retain(String name) {
    HeldTable table = held.retain(name, call);
    releases.add(table::close);
    return table;
  }

  private Table blocks(List<Field> fields, ShuffleBlocks message) {
    Map<String, Path> files = new HashMap<>();
    Set<Path> permitted = new HashSet<>();
    List<ShuffleBlock> blocks = new ArrayList<>();
    for (ShuffleBlocks.Block block : message.getBlocksList()) {
      blocks.add(
          new ShuffleBlock(
              files.computeIfAbsent(block.getPath(), path -> folders.permit(path, permitted)),
              block.getOffset(),
              block.getLength(),
              new ShuffleFrames.Place(tables.size(), blocks.size())));
    }
    ShuffleTable table = new ShuffleTable(nextName(), fields, blocks, engine.newBudget(nextName()));
    releases.add(table::close);
    return table;
  }

  private String nextName() {
    return "input " + tables.size();
  }
}
