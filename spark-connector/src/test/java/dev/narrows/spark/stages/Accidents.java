package dev.narrows.spark.stages;

import java.io.File;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.api.java.UDF1;

/** UDFs that give their argument back, and make something go wrong on the way, once. */
final class Accidents {
  private Accidents() {}

  interface Accident extends Serializable {
    void happen() throws Exception;
  }

  /** The marker, which the executors share, shows afterwards that it has happened. */
  static UDF1<Long, Long> once(Path marker, Accident accident) {
    String path = marker.toString();
    return value -> {
      if (value == 1000 && new File(path).createNewFile()) {
        accident.happen();
      }
      return value;
    };
  }

  static void fail() {
    throw new IllegalStateException("This task is meant to fail");
  }

  /** Only a second copy of the task, on the other executor, can end this. */
  static void stall() throws InterruptedException {
    while (!TaskContext.get().isInterrupted()) {
      Thread.sleep(50);
    }
  }

  static void killOwnServer() {
    ProcessHandle.current().children().forEach(ProcessHandle::destroyForcibly);
  }

  /** It first writes down the folders of its shuffle files. */
  static void haltOwnExecutor(Path record) throws IOException {
    Files.write(
        record, List.of(SparkEnv.get().blockManager().diskBlockManager().localDirsString()));
    Runtime.getRuntime().halt(1);
  }
}
