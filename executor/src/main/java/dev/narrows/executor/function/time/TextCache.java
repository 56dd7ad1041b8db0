package dev.narrows.executor.function.time;

import dev.narrows.executor.function.loop.KernelContext;
import dev.narrows.executor.function.loop.Text;
import dev.narrows.executor.vector.Bytes;
import dev.narrows.executor.vector.Hashing;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Remembers what was made of a few texts, such as zones and formats, which most rows repeat. */
public final class TextCache<T> {
  private static final int SLOTS = 256;

  private record Entry<T>(byte[] text, T value) {}

  private final boolean isConstant;
  private final Function<String, T> maker;
  private final List<@Nullable Entry<T>> slots = new ArrayList<>(Collections.nCopies(SLOTS, null));
  private @Nullable Entry<T> last;

  /** If it is constant, as for a literal, the text is looked at only once. */
  public TextCache(boolean isConstant, Function<String, T> maker) {
    this.isConstant = isConstant;
    this.maker = maker;
  }

  /** Whether a call's second argument, which is where formats stand, is a literal. */
  public static boolean hasConstantFormat(KernelContext context) {
    return context.literals().size() > 1 && context.literals().get(1).isPresent();
  }

  public T get(Text text) {
    return get(text.data(), text.start(), text.end());
  }

  public T get(byte[] data, int from, int to) {
    Entry<T> entry = last;
    if (entry == null || !(isConstant || holds(entry, data, from, to))) {
      entry = find(data, from, to);
      last = entry;
    }
    return entry.value();
  }

  private Entry<T> find(byte[] data, int from, int to) {
    int slot = (int) Hashing.mix(Bytes.hash(data, from, to - from)) & (SLOTS - 1);
    Entry<T> entry = slots.get(slot);
    if (entry == null || !holds(entry, data, from, to)) {
      byte[] text = Arrays.copyOfRange(data, from, to);
      entry = new Entry<>(text, maker.apply(new String(text, StandardCharsets.UTF_8)));
      slots.set(slot, entry);
    }
    return entry;
  }

  private static boolean holds(Entry<?> entry, byte[] data, int from, int to) {
    return Arrays.equals(entry.text(), 0, entry.text().length, data, from, to);
  }
}
