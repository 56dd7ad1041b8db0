package dev.narrows.extensions;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.time.ZoneId;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeSet;
import java.util.zip.CRC32;

/**
 * How a plan names time zones to Spark's functions. The JVM that writes a plan and the one that
 * runs it may have different editions of the zone database, so a name goes with a fingerprint of
 * its rules.
 */
public final class SparkZones {
  public static final String SEPARATOR = "#";

  private static final int ENTRY_BYTES = 2 * Integer.BYTES;

  private SparkZones() {}

  /** The zone's name and fingerprint, as in {@code Europe/Oslo#5f0e33a1}. */
  public static String pin(ZoneId zone) {
    return zone.getId() + SEPARATOR + Integer.toHexString(fingerprint(zone));
  }

  /** The same, and after another separator the rules, for a JVM that has others. */
  public static String pinWithRules(ZoneId zone) {
    return pin(zone) + SEPARATOR + ZoneRulesText.write(zone.getRules());
  }

  /** A checksum of all the offsets that this JVM has for the zone. */
  public static int fingerprint(ZoneId zone) {
    CRC32 checksum = new CRC32();
    checksum.update(ZoneRulesText.write(zone.getRules()).getBytes(StandardCharsets.UTF_8));
    return (int) checksum.getValue();
  }

  /**
   * For names that come from rows: the hash code and fingerprint of each region and short name that
   * this JVM knows.
   */
  public static byte[] catalog() {
    Set<String> names = new TreeSet<>(ZoneId.getAvailableZoneIds());
    names.addAll(ZoneId.SHORT_IDS.keySet());
    ByteBuffer catalog = ByteBuffer.allocate(names.size() * ENTRY_BYTES);
    for (String name : names) {
      catalog.putInt(name.hashCode()).putInt(fingerprint(ZoneId.of(name, ZoneId.SHORT_IDS)));
    }
    return catalog.array();
  }

  /** The fingerprint that a {@link #catalog} has for the name. */
  public static OptionalInt lookUp(byte[] catalog, String name) {
    ByteBuffer entries = ByteBuffer.wrap(catalog);
    for (int entry = 0; entry + ENTRY_BYTES <= catalog.length; entry += ENTRY_BYTES) {
      if (entries.getInt(entry) == name.hashCode()) {
        return OptionalInt.of(entries.getInt(entry + Integer.BYTES));
      }
    }
    return OptionalInt.empty();
  }
}
