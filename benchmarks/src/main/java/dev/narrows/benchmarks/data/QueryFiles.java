package dev.narrows.benchmarks.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import dev.narrows.fixtures.NamedQuery;
import java.io.IOException;
import java.util.List;

/** The SQL that comes with the benchmarks. */
public final class QueryFiles {
  private QueryFiles() {}

  public static List<NamedQuery> queries(String file) throws IOException {
    return NamedQuery.parseAll(text(file));
  }

  static String text(String file) throws IOException {
    return Resources.toString(Resources.getResource(QueryFiles.class, file), UTF_8);
  }
}
