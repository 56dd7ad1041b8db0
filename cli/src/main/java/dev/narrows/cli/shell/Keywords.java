package dev.narrows.cli.shell;

import com.google.common.base.Splitter;
import java.util.List;

/** The words of SQL that Tab completes. A name that is one of them is put in quotes. */
final class Keywords {
  static final List<String> ALL =
      Splitter.onPattern("\\s+")
          .omitEmptyStrings()
          .splitToList(
              """
              all analyze and any array as asc between by case cast create cross cube current_date
              current_timestamp desc describe distinct drop else end except exists explain false
              fetch filter following from full group grouping having ilike in inner intersect
              interval is join lateral left like limit natural not null nulls offset on or order
              outer over partition preceding qualify recursive right rollup rows select set show
              table tables temp then true unbounded union unnest user using values view when where
              window with
              """);

  private Keywords() {}

  /** The word is in lower case. */
  static boolean contains(String word) {
    return ALL.contains(word);
  }
}
