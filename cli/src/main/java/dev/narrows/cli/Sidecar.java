package dev.narrows.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.narrows.executor.EngineSettings;
import dev.narrows.executor.listing.DataSources;
import dev.narrows.executor.simd.Cpu;
import dev.narrows.server.LocalFolders;
import dev.narrows.server.NarrowsServer;
import dev.narrows.server.ServerSettings;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Writer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import javax.management.JMException;

/**
 * A server for the process that started it, as the Spark connector does. It takes a token from the
 * first line of its standard input, prints its URL, and ends when that input does.
 *
 * <p>Its arguments are NAME=VALUE: {@code folder}, which is its own and goes with it; {@code
 * threads}; {@code local}, the folders of shuffle files; {@code memory} and, optionally, {@code
 * cache} in bytes; {@code encrypt}, which is true if spill files must be encrypted; and {@code
 * files}, the port on loopback at which its owner reads other file systems for it.
 */
public final class Sidecar {
  /** A short job must not share its processors with the warm-up. */
  private static final Duration IDLE_BEFORE_WARM_UP = Duration.ofSeconds(2);

  /**
   * Vector kernels are emulated until they are compiled, which costs a short job more than they
   * save. So the scalar twins run until the process has worked this long, or has time to spare.
   */
  private static final Duration WORK_BEFORE_VECTORS = Duration.ofSeconds(6);

  private Sidecar() {}

  public static void main(String[] arguments) throws IOException, ReflectiveOperationException {
    System.setProperty("narrows.scalar", "true");
    JvmSetup.apply();
    ignoreInterrupts();
    Map<String, String> options =
        Arrays.stream(arguments)
            .map(argument -> argument.split("=", 2))
            .collect(Collectors.toMap(parts -> parts[0], parts -> parts[1]));
    Path folder = Path.of(Objects.requireNonNull(options.get("folder")));
    EngineSettings settings = settings(options, folder);
    BufferedReader owner = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    String token = Objects.requireNonNull(owner.readLine(), "There is no token");

    ExecutorFiles lent = new ExecutorFiles((int) number(options, "files").orElseThrow(), token);

    NarrowsServer server =
        NarrowsServer.start(
            DataSources.NONE.unrestricted().borrowingFrom(lent::storeOf),
            settings,
            ServerSettings.onlyFor(token).withLocalFolders(localFolders(options)));
    System.out.println("Narrows is ready at " + server.url());
    Thread.ofPlatform().name("narrows-idle").daemon().start(() -> warmUp(server, settings));
    try {
      owner.transferTo(Writer.nullWriter());
      server.close();
      MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
    } finally {
      Runtime.getRuntime().halt(0);
    }
  }

  private static EngineSettings settings(Map<String, String> options, Path folder) {
    EngineSettings usual = EngineSettings.forMemory(number(options, "memory").orElseThrow());
    return usual
        .withThreads((int) number(options, "threads").orElseThrow())
        .withCacheBytes(number(options, "cache").orElse(usual.cacheBytes()))
        .withSpill(
            usual
                .spill()
                .withDirectory(folder)
                .withEncrypted(Boolean.parseBoolean(options.get("encrypt"))));
  }

  private static LocalFolders localFolders(Map<String, String> options) {
    String folders = options.getOrDefault("local", "");
    return new LocalFolders(
        Splitter.on(File.pathSeparator)
            .omitEmptyStrings()
            .splitToStream(folders)
            .map(Path::of)
            .toList());
  }

  private static OptionalLong number(Map<String, String> options, String name) {
    String text = options.get(name);
    return text == null ? OptionalLong.empty() : OptionalLong.of(Long.parseLong(text));
  }

  private static void warmUp(NarrowsServer server, EngineSettings settings) {
    ParentActivity parent = new ParentActivity();
    BooleanSupplier idle =
        () -> parent.isIdleFor(IDLE_BEFORE_WARM_UP) && server.isIdleFor(IDLE_BEFORE_WARM_UP);
    try {
      CompilerDirectives.install();
      await(() -> idle.getAsBoolean() || hasWorkedFor(WORK_BEFORE_VECTORS));
      Cpu.allowVectors();
      await(idle);
      new WarmUp(settings, idle).start(Duration.ZERO);
    } catch (IOException | JMException | InterruptedException failure) {
      System.err.println("There is no warm-up: " + failure);
    }
  }

  private static void await(BooleanSupplier condition) throws InterruptedException {
    while (!condition.getAsBoolean()) {
      Thread.sleep(ParentActivity.BETWEEN_READINGS);
    }
  }

  private static boolean hasWorkedFor(Duration time) {
    return ProcessHandle.current().info().totalCpuDuration().orElse(time).compareTo(time) >= 0;
  }

  /**
   * Ctrl-C in a shell cancels Spark's job, but reaches every process of the terminal. The class is
   * named by reflection because javac has no switch for its warning.
   */
  private static void ignoreInterrupts() throws ReflectiveOperationException {
    Class<?> signal = Class.forName("sun.misc.Signal");
    Class<?> handler = Class.forName("sun.misc.SignalHandler");
    signal
        .getMethod("handle", signal, handler)
        .invoke(
            null,
            signal.getConstructor(String.class).newInstance("INT"),
            handler.getField("SIG_IGN").get(null));
  }
}
