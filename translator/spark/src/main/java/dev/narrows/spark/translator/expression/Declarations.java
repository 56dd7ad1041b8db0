package dev.narrows.spark.translator.expression;

import io.substrait.proto.Plan;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The functions that one plan calls, each with its anchor. */
public final class Declarations {
  private record Declared(Extension extension, String name) {}

  private final Map<Declared, Integer> anchors = new LinkedHashMap<>();

  public int anchor(Extension extension, String name) {
    return anchors.computeIfAbsent(new Declared(extension, name), unused -> anchors.size() + 1);
  }

  public void addTo(Plan.Builder plan) {
    List<Extension> extensions =
        anchors.keySet().stream().map(Declared::extension).distinct().toList();
    for (Extension extension : extensions) {
      plan.addExtensionUrnsBuilder()
          .setExtensionUrnAnchor(extensions.indexOf(extension) + 1)
          .setUrn(extension.urn());
    }
    anchors.forEach(
        (function, anchor) ->
            plan.addExtensionsBuilder()
                .getExtensionFunctionBuilder()
                .setExtensionUrnReference(extensions.indexOf(function.extension()) + 1)
                .setFunctionAnchor(anchor)
                .setName(function.name()));
  }
}
