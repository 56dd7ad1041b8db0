package dev.narrows.translator.sql;

import dev.narrows.extensions.NarrowsFunctions;
import dev.narrows.fixtures.plans.PlanReader;
import io.substrait.extension.DefaultExtensionCatalog;
import io.substrait.extension.SimpleExtension;
import io.substrait.extension.SimpleExtension.ExtensionCollection;
import io.substrait.proto.Plan;
import io.substrait.relation.Rel;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;

/** Translates queries on the test catalog, and reads the plans back with substrait-java. */
final class Plans {
  static final ExtensionCollection EXTENSIONS = loadExtensions();

  private Plans() {}

  static Plan translate(String sql) {
    return new SqlTranslator().translate(sql, new TestCatalog());
  }

  /** Reading back fails on any URN or signature key that the real declarations don't have. */
  static Rel readBack(String sql) {
    return new PlanReader(EXTENSIONS).from(translate(sql)).getRoots().getFirst().getInput();
  }

  static String text(String sql) {
    return PlanText.of(readBack(sql));
  }

  private static ExtensionCollection loadExtensions() {
    try (InputStream yaml = NarrowsFunctions.openYaml()) {
      return DefaultExtensionCatalog.DEFAULT_COLLECTION.merge(
          SimpleExtension.load(new String(yaml.readAllBytes(), StandardCharsets.UTF_8)));
    } catch (IOException exception) {
      throw new UncheckedIOException(exception);
    }
  }
}
