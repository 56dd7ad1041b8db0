package dev.narrows.spark.execution;

import java.io.File;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.catalyst.expressions.codegen.UnsafeRowWriter;
import org.apache.spark.sql.execution.python.HybridRowQueue;
import org.apache.spark.util.TaskCompletionListener;
import org.apache.spark.util.Utils;

/**
 * Batches that wait for their results from Python, until the task ends. A UDF may read all of a
 * partition before it answers, so they count as the task's memory, and spill.
 */
final class BatchQueue {
  private final HybridRowQueue rows;
  private final UnsafeRowWriter writer = new UnsafeRowWriter(1);

  BatchQueue(TaskContext task) {
    SparkEnv environment = SparkEnv.get();
    File folder = new File(Utils.getLocalDir(environment.conf()));
    rows = new HybridRowQueue(task.taskMemoryManager(), folder, 1, environment.serializerManager());
    task.addTaskCompletionListener((TaskCompletionListener) ended -> rows.close());
  }

  void add(byte[] batch) {
    writer.reset();
    writer.write(0, batch);
    rows.add(writer.getRow());
  }

  byte[] remove() {
    return rows.remove().getBinary(0);
  }
}
