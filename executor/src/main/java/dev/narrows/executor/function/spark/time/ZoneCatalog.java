package dev.narrows.executor.function.spark.time;

import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.function.loop.KernelContext;
import dev.narrows.executor.function.loop.Text;
import dev.narrows.executor.function.time.TextCache;
import dev.narrows.executor.function.time.Zone;
import dev.narrows.executor.type.Value;
import dev.narrows.extensions.SparkZones;
import java.time.ZoneId;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * As a setting, finds the zones that rows name. The last argument of the call is the {@linkplain
 * SparkZones#catalog catalog} of Spark's JVM, which decides what names there are.
 */
final class ZoneCatalog {
  private static final Pattern SHORT_HOUR = Pattern.compile("(?<=[+-])(?=\\d:)");
  private static final Pattern SHORT_MINUTE = Pattern.compile("(?<=[+-]\\d\\d:)(?=\\d$)");
  private static final Pattern OFFSET = Pattern.compile("Z|(?:UTC|GMT|UT)?(?:[+-][\\d:]+)?");

  /** Newer versions of Java take these short names for regions. */
  private static final Map<String, String> OLD_SHORT_IDS =
      Map.of("EST", "-05:00", "MST", "-07:00", "HST", "-10:00");

  record Entry(Zone zone, String pin) {
    static Entry of(ZoneId id) {
      return new Entry(Zone.of(id), SparkZones.pin(id));
    }
  }

  private final byte[] catalog;
  private final TextCache<Optional<Entry>> entries = new TextCache<>(false, this::resolve);

  private ZoneCatalog(byte[] catalog) {
    this.catalog = catalog;
  }

  static ZoneCatalog of(KernelContext context) {
    if (context.literals().getLast().orElse(Value.NULL) instanceof Value.OfBytes(byte[] catalog)) {
      return new ZoneCatalog(catalog);
    }
    throw QueryException.unsupported("A catalog of time zones that is not a literal");
  }

  /** Empty if Spark knows no such zone. Throws if it has other rules for it. */
  Optional<Entry> find(Text name) {
    return entries.get(name);
  }

  private Optional<Entry> resolve(String written) {
    String name =
        SHORT_MINUTE.matcher(SHORT_HOUR.matcher(written).replaceFirst("0")).replaceFirst("0");
    if (OFFSET.matcher(name).matches()) {
      return Zones.parse(name).map(ZoneId::normalized).map(Entry::of);
    }
    OptionalInt fingerprint = SparkZones.lookUp(catalog, name);
    if (fingerprint.isEmpty()) {
      return Optional.empty();
    }
    ZoneId id =
        Stream.of(ZoneId.SHORT_IDS, OLD_SHORT_IDS)
            .flatMap(shortIds -> Zones.parse(shortIds.getOrDefault(name, name)).stream())
            .filter(own -> SparkZones.fingerprint(own) == fingerprint.getAsInt())
            .findFirst()
            .orElseThrow(() -> Zones.differs(name));
    return Optional.of(Entry.of(id));
  }
}
