package dev.narrows.spark.files;

import dev.narrows.spark.translator.relation.FileAccess;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.spark.TaskContext;
import org.apache.spark.util.TaskCompletionListener;

/** The files that the sidecar may read just now: those of the tasks that run in this JVM. */
public final class Loans {
  private static final class Loan {
    final HadoopFiles files;

    int tasks;

    Loan(HadoopFiles files) {
      this.files = files;
    }
  }

  private static final Map<String, Loan> BY_HANDLE = new HashMap<>();

  private Loans() {}

  /** It lasts until the task ends. The task's own thread must call this, as that has its user. */
  public static void lend(Collection<FileAccess> scans, TaskContext task) {
    for (FileAccess access : scans) {
      String handle = access.handle();
      begin(handle, new HadoopFiles(access.configuration()));
      task.addTaskCompletionListener(
          (TaskCompletionListener) ended -> end(handle).ifPresent(HadoopFiles::close));
    }
  }

  static synchronized Optional<HadoopFiles> find(String handle) {
    return Optional.ofNullable(BY_HANDLE.get(handle)).map(loan -> loan.files);
  }

  private static synchronized void begin(String handle, HadoopFiles files) {
    BY_HANDLE.computeIfAbsent(handle, unused -> new Loan(files)).tasks++;
  }

  /** Gives the files if no other task needs them. */
  private static synchronized Optional<HadoopFiles> end(String handle) {
    Loan loan = Objects.requireNonNull(BY_HANDLE.get(handle));
    if (--loan.tasks > 0) {
      return Optional.empty();
    }
    BY_HANDLE.remove(handle);
    return Optional.of(loan.files);
  }
}
