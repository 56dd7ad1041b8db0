package dev.narrows.server.session;

import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import dev.narrows.extensions.text.ZoneNames;
import dev.narrows.translator.sql.Namespace;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** A session's settings, as SET, SHOW and Flight's session options name them. */
public final class Settings {
  public static final String TIME_ZONE = "timezone";

  /** Drivers and tools set these to what they already are. */
  private static final Map<String, String> FIXED =
      Map.of("catalog", Namespace.CATALOG, "schema", Namespace.PUBLIC.sqlName());

  private static final Pattern HOURS = Pattern.compile("[-+]?(1[0-5]|0?\\d)(\\.\\d{1,2})?");
  private static final Pattern BARE_OFFSET = Pattern.compile("[-+]?\\d+:.*");

  private volatile ZoneId timeZone = ZoneOffset.UTC;

  public static boolean exists(String name) {
    return isTimeZone(name) || FIXED.containsKey(name.toLowerCase(Locale.ROOT));
  }

  public static boolean isTimeZone(String name) {
    return name.equalsIgnoreCase(TIME_ZONE) || name.equalsIgnoreCase("time_zone");
  }

  public ZoneId timeZone() {
    return timeZone;
  }

  public Map<String, String> all() {
    Map<String, String> all = new TreeMap<>(FIXED);
    all.put(TIME_ZONE, nameOf(timeZone));
    return all;
  }

  public String get(String name) {
    String value = all().get(isTimeZone(name) ? TIME_ZONE : name.toLowerCase(Locale.ROOT));
    if (value == null) {
      throw new QueryException(
          ErrorCode.UNSUPPORTED,
          "There is no setting %s. The settings are %s."
              .formatted(name, String.join(", ", all().keySet())));
    }
    return value;
  }

  /** Without a value, it goes back to its default. */
  public void set(String name, Optional<String> value) {
    String current = get(name);
    if (isTimeZone(name)) {
      timeZone = value.map(Settings::zone).orElse(ZoneOffset.UTC);
    } else if (!value.orElse(current).equalsIgnoreCase(current)) {
      throw new QueryException(
          ErrorCode.INVALID_VALUE, "The %s is always %s".formatted(name, current));
    }
  }

  /** As Arrow names it. */
  static String nameOf(ZoneId zone) {
    return zone.equals(ZoneOffset.UTC) ? "UTC" : zone.getId();
  }

  private static ZoneId zone(String name) {
    if (HOURS.matcher(name).matches()) {
      return ZoneOffset.ofTotalSeconds(60 * (int) Math.round(60 * Double.parseDouble(name)));
    }
    if (BARE_OFFSET.matcher(name).matches()) {
      throw new QueryException(
          ErrorCode.INVALID_VALUE,
          "The time zone '%s' is east of Greenwich to some and west of it to PostgreSQL. Give a region, such as Asia/Kolkata, or the hours east, such as 5.5."
              .formatted(name));
    }
    return ZoneNames.ofSession(name)
        .orElseThrow(
            () ->
                new QueryException(
                    ErrorCode.INVALID_VALUE, "The time zone '" + name + "' is not known"));
  }
}
