package dev.narrows.spark.report;

import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Arrays;
import org.apache.spark.SparkContext;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.execution.SQLExecution;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Where the tasks of one query save their Substrait plans, each on its own machine.
 *
 * @param folder empty if they don't
 */
public record SavedPlans(String folder, String application, String query) implements Serializable {
  private static final Logger LOG = LoggerFactory.getLogger(SavedPlans.class);

  /** For the query that this thread of the driver is running. */
  public static SavedPlans in(String folder, SparkContext context) {
    String id = context.getLocalProperty(SQLExecution.EXECUTION_ID_KEY());
    return new SavedPlans(folder, context.applicationId(), id == null ? "query" : "query-" + id);
  }

  /** The rows that Spark sends with a plan are not saved, so its name says that it needs them. */
  public void save(byte[] plan, boolean hasInputs, TaskContext task) {
    if (folder.isEmpty()) {
      return;
    }
    // One task may run several plans, as under a coalesce.
    String name =
        "%s-stage-%d-%08x%s.substrait"
            .formatted(
                query, task.stageId(), Arrays.hashCode(plan), hasInputs ? "-with-inputs" : "");
    try {
      Files.write(Files.createDirectories(Path.of(folder, application)).resolve(name), plan);
    } catch (IOException | InvalidPathException failure) {
      LOG.warn("Narrows could not save a plan in {}: {}", folder, failure.toString());
    }
  }
}
