package dev.narrows.executor;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class LayersTest {
  private static final String ROOT = "dev.narrows.executor";

  /** Each may use only those before it. The root package comes last, and may use them all. */
  private static final List<String> LAYERS =
      Stream.of(
              "error",
              "type",
              "memory",
              "simd",
              "vector",
              "spill",
              "function",
              "plan",
              "expression",
              "substrait",
              "optimizer",
              "profile",
              "pipeline",
              "format",
              "listing",
              "scan",
              "operator",
              "input",
              "shuffle")
          .map(name -> ROOT + "." + name + "..")
          .toList();

  private static final JavaClasses EXECUTOR =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages(ROOT);

  @Test
  void everyClassIsInALayer() {
    classes().should().resideInAnyPackage(layersFrom(0)).check(EXECUTOR);
  }

  @TestFactory
  Stream<DynamicTest> aLayerUsesOnlyThoseBeforeIt() {
    return IntStream.range(0, LAYERS.size())
        .mapToObj(
            index ->
                dynamicTest(
                    LAYERS.get(index),
                    () ->
                        noClasses()
                            .that()
                            .resideInAPackage(LAYERS.get(index))
                            .should()
                            .dependOnClassesThat()
                            .resideInAnyPackage(layersFrom(index + 1))
                            .check(EXECUTOR)));
  }

  @Test
  void onlySimdUsesTheVectorApi() {
    noClasses()
        .that()
        .resideOutsideOfPackage(ROOT + ".simd..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("jdk.incubator.vector..")
        .check(EXECUTOR);
  }

  @Test
  void theExecutorKnowsNoFrontEndAndNoTransport() {
    noClasses()
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            "org.apache.calcite..",
            "io.substrait.isthmus..",
            "org.apache.spark..",
            "io.grpc..",
            "org.apache.arrow.flight..")
        .check(EXECUTOR);
  }

  private static String[] layersFrom(int first) {
    return Stream.concat(LAYERS.stream().skip(first), Stream.of(ROOT)).toArray(String[]::new);
  }
}
