package dev.narrows.extensions;

import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Month;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneOffsetTransitionRule;
import java.time.zone.ZoneOffsetTransitionRule.TimeDefinition;
import java.time.zone.ZoneRules;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/**
 * A zone's offsets, as items between semicolons: the first offset, then the second and the new
 * offset of each listed change, and then the changes that come every year.
 */
public final class ZoneRulesText {
  /** No real zone has a tenth of these. */
  private static final int MOST_ITEMS = 5000;

  private static final int YEARLY_WORDS = 9;
  private static final String ANY_DAY = "ANY";

  private ZoneRulesText() {}

  public static String write(ZoneRules rules) {
    StringJoiner items = new StringJoiner(";");
    items.add(rules.getOffset(Instant.MIN).getId());
    for (ZoneOffsetTransition change : rules.getTransitions()) {
      items.add(change.toEpochSecond() + " " + change.getOffsetAfter());
    }
    rules.getTransitionRules().forEach(rule -> items.add(write(rule)));
    return items.toString();
  }

  /** Throws {@link IllegalArgumentException} or {@link DateTimeException} if it is malformed. */
  public static ZoneRules read(String text) {
    String[] items = text.split(";", MOST_ITEMS + 1);
    require(items.length <= MOST_ITEMS, "There are more than " + MOST_ITEMS + " changes");
    ZoneOffset first = ZoneOffset.of(items[0]);
    ZoneOffset offset = first;
    long previous = Long.MIN_VALUE;
    List<ZoneOffsetTransition> listed = new ArrayList<>();
    List<ZoneOffsetTransitionRule> yearly = new ArrayList<>();
    for (String item : List.of(items).subList(1, items.length)) {
      String[] words = item.split(" ", YEARLY_WORDS);
      if (words.length == YEARLY_WORDS) {
        yearly.add(readYearly(words));
        continue;
      }
      require(words.length == 2, "A change is neither listed nor yearly");
      long second = Long.parseLong(words[0]);
      require(second > previous, "The changes are out of order");
      ZoneOffset next = ZoneOffset.of(words[1]);
      listed.add(
          ZoneOffsetTransition.of(LocalDateTime.ofEpochSecond(second, 0, offset), offset, next));
      offset = next;
      previous = second;
    }
    return ZoneRules.of(first, first, List.of(), listed, yearly);
  }

  private static String write(ZoneOffsetTransitionRule rule) {
    return String.join(
        " ",
        rule.getMonth().name(),
        String.valueOf(rule.getDayOfMonthIndicator()),
        rule.getDayOfWeek() == null ? ANY_DAY : rule.getDayOfWeek().name(),
        rule.getLocalTime().toString(),
        String.valueOf(rule.isMidnightEndOfDay()),
        rule.getTimeDefinition().name(),
        rule.getStandardOffset().getId(),
        rule.getOffsetBefore().getId(),
        rule.getOffsetAfter().getId());
  }

  private static ZoneOffsetTransitionRule readYearly(String[] words) {
    return ZoneOffsetTransitionRule.of(
        Month.valueOf(words[0]),
        Integer.parseInt(words[1]),
        words[2].equals(ANY_DAY) ? null : DayOfWeek.valueOf(words[2]),
        LocalTime.parse(words[3]),
        Boolean.parseBoolean(words[4]),
        TimeDefinition.valueOf(words[5]),
        ZoneOffset.of(words[6]),
        ZoneOffset.of(words[7]),
        ZoneOffset.of(words[8]));
  }

  private static void require(boolean condition, String otherwise) {
    if (!condition) {
      throw new IllegalArgumentException(otherwise);
    }
  }
}
