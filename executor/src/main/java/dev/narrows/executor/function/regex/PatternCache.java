package dev.narrows.executor.function.regex;

import dev.narrows.executor.function.loop.KernelContext;
import dev.narrows.executor.function.loop.Text;
import dev.narrows.executor.memory.MemoryBudget;
import java.util.LinkedHashMap;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Compiles the patterns of one call, which are its second argument, and keeps the last few. */
final class PatternCache<R> {
  private static final int MAX_KEPT = 256;

  private final BiFunction<String, MemoryBudget, R> compiler;
  private final MemoryBudget memory;
  private final boolean isLiteral;
  private final LinkedHashMap<String, Compiled<R>> kept = new LinkedHashMap<>();
  private @Nullable Compiled<R> last;

  private record Compiled<R>(byte[] source, R regex, MemoryBudget memory) {}

  PatternCache(KernelContext context, BiFunction<String, MemoryBudget, R> compiler) {
    this.compiler = compiler;
    memory = context.memory();
    isLiteral = context.literals().get(1).isPresent();
  }

  R compile(Text pattern) {
    if (last == null || !(isLiteral || pattern.is(last.source()))) {
      last = lookUp(pattern);
    }
    return last.regex();
  }

  private Compiled<R> lookUp(Text pattern) {
    String source = pattern.toString();
    Compiled<R> compiled = kept.get(source);
    if (compiled == null) {
      if (kept.size() == MAX_KEPT) {
        kept.sequencedValues().removeFirst().memory().close();
      }
      MemoryBudget own = memory.child("a regular expression");
      compiled = new Compiled<>(pattern.toBytes(), compiler.apply(source, own), own);
      kept.put(source, compiled);
    }
    return compiled;
  }
}
