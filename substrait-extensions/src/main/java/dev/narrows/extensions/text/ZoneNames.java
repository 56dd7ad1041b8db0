package dev.narrows.extensions.text;

import static java.util.stream.Collectors.toUnmodifiableMap;

import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds time zones by their names, in any letter case. */
public final class ZoneNames {
  /** As in POSIX, a name before the offset makes it count west: UTC+3 is behind Greenwich. */
  private static final Pattern OFFSET =
      Pattern.compile(
          "(?<name>[A-Z]{3,5})?(?<sign>[-+]?)(?<hours>1[0-5]|0?\\d)"
              + "(?::(?<minutes>[0-5]\\d)(?::(?<seconds>[0-5]\\d))?)?");

  /** The common ones, with the meanings that PostgreSQL gives them by default. */
  private static final Map<String, String> ABBREVIATIONS =
      Stream.of(
              """
              UTC=Z UT=Z GMT=Z Z=Z ZULU=Z WET=Z BST=+01 CET=+01 MET=+01 WAT=+01 CEST=+02 MEST=+02
              EET=+02 IST=+02 SAST=+02 EEST=+03 EAT=+03 IDT=+03 MSK=+03 PKT=+05 ICT=+07 AWST=+08
              HKT=+08 SGT=+08 JST=+09 KST=+09 ACST=+09:30 AEST=+10 ACDT=+10:30 AEDT=+11 NZST=+12
              NZDT=+13 NDT=-02:30 ADT=-03 BRT=-03 NST=-03:30 AST=-04 EDT=-04 EST=-05 CDT=-05
              CST=-06 MDT=-06 MST=-07 PDT=-07 PST=-08 AKDT=-08 AKST=-09 HST=-10
              """
                  .strip()
                  .split("\\s+"))
          .map(entry -> entry.split("="))
          .collect(toUnmodifiableMap(entry -> entry[0], entry -> entry[1]));

  /** Loaded only for a query that names a region. */
  private static final class Regions {
    static final Map<String, String> BY_UPPER_CASE =
        ZoneId.getAvailableZoneIds().stream()
            .collect(toUnmodifiableMap(id -> id.toUpperCase(Locale.ROOT), id -> id));
  }

  private ZoneNames() {}

  /** In a Substrait plan CET is the region with its summer time, and +03:00 is east. */
  public static Optional<ZoneId> inPlan(String name) {
    String upper = name.toUpperCase(Locale.ROOT);
    return upper.equals("UTC")
        ? Optional.of(ZoneOffset.UTC)
        : region(upper).or(() -> abbreviation(upper)).or(() -> offset(upper, false));
  }

  /** In PostgreSQL CET is a fixed offset, and +03:00 as the name of a zone is west. */
  public static Optional<ZoneId> inSql(String name) {
    String upper = name.toUpperCase(Locale.ROOT);
    return abbreviation(upper).or(() -> region(upper)).or(() -> offset(upper, true));
  }

  /** As the zone of a session in PostgreSQL, CET is the region, and +03:00 is west. */
  public static Optional<ZoneId> ofSession(String name) {
    return region(name.toUpperCase(Locale.ROOT)).or(() -> inSql(name)).map(ZoneId::normalized);
  }

  private static Optional<ZoneId> region(String name) {
    return Optional.ofNullable(Regions.BY_UPPER_CASE.get(name)).map(ZoneId::of);
  }

  private static Optional<ZoneId> abbreviation(String name) {
    return Optional.ofNullable(ABBREVIATIONS.get(name)).map(ZoneOffset::of);
  }

  private static Optional<ZoneId> offset(String name, boolean alwaysCountsWest) {
    Matcher parts = OFFSET.matcher(name);
    if (!parts.matches()) {
      return Optional.empty();
    }
    int seconds =
        number(parts, "hours") * 3600 + number(parts, "minutes") * 60 + number(parts, "seconds");
    boolean countsWest = alwaysCountsWest || parts.group("name") != null;
    boolean isWest = countsWest != parts.group("sign").equals("-");
    return Optional.of(ZoneOffset.ofTotalSeconds(isWest ? -seconds : seconds));
  }

  private static int number(Matcher parts, String group) {
    return Integer.parseInt(Objects.requireNonNullElse(parts.group(group), "0"));
  }
}
