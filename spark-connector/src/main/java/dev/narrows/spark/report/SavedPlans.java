package dev.narrows.spark.report;

import com.google.common.hash.Hashing;
import dev.narrows.spark.client.Input;
import dev.narrows.spark.translator.expression.Unsupported;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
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
  public static final SavedPlans NONE = new SavedPlans("", "", "");

  private static final Logger LOG = LoggerFactory.getLogger(SavedPlans.class);

  /** For the query that this thread of the driver is running. */
  public static SavedPlans in(String folder, SparkContext context) {
    String id = context.getLocalProperty(SQLExecution.EXECUTION_ID_KEY());
    return new SavedPlans(folder, context.applicationId(), id == null ? "query" : "query-" + id);
  }

  /** Saves a plan with the rows of its inputs, and gives the inputs to send in their place. */
  public List<Input> save(byte[] plan, List<Input> inputs, TaskContext task) {
    if (folder.isEmpty()) {
      return inputs;
    }
    InputCopies copies = new InputCopies(inputs);
    // One task may run several plans, as under a coalesce.
    String name =
        "%s-stage-%d-task-%d-%s%s.substrait"
            .formatted(
                query,
                task.stageId(),
                task.partitionId(),
                Hashing.crc32().hashBytes(plan),
                copies.areComplete() ? "" : "-without-inputs");
    try {
      Files.write(
          Files.createDirectories(Path.of(folder, application)).resolve(name),
          copies.areComplete() ? copies.putInto(plan) : plan);
    } catch (IOException | InvalidPathException | Unsupported failure) {
      LOG.warn("Narrows could not save a plan in {}: {}", folder, failure.toString());
    }
    return copies.inputs();
  }
}
