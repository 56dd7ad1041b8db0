package dev.narrows.spark.execution;

import java.io.File;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.catalyst.expressions.codegen.UnsafeRowWriter;
import org.apache.spark.sql.execution.python.HybridRowQueue;
import org.apache.spark.util.TaskCompletionListener;
import org.apache.spark.util.Utils;

/** Batches that wait, until the task ends. They count as its memory, and spill. */
public final class BatchQueue {
  private final HybridRowQueue rows;
  private final UnsafeRowWriter writer = new UnsafeRowWriter(1);

  public BatchQueue(TaskContext task) {
    SparkEnv environment = SparkEnv.get();
    File folder = new File(Utils.getLocalDir(environment.conf()));
    rows = new HybridRowQueue(task.taskMemoryManager(), folder, 1, environment.serializerManager());
    task.addTaskCompletionListener((TaskCompletionListener) ended -> rows.close());
  }

  public void add(byte[] batch) {
    writer.reset();
    writer.write(0, batch);
    rows.add(writer.getRow());
  }

  public byte[] remove() {
    return rows.remove().getBinary(0);
  }

  /** Frees the last page, for a task that goes on to other partitions. */
  public void close() {
    rows.close();
  }
}
