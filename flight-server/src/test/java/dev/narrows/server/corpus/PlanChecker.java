package dev.narrows.server.corpus;

import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Message;
import dev.narrows.executor.substrait.PlanWalker;
import dev.narrows.extensions.NarrowsFunctions;
import dev.narrows.fixtures.plans.PlanReader;
import io.substrait.extension.SimpleExtension;
import io.substrait.extension.SimpleExtension.ExtensionCollection;
import io.substrait.function.ToTypeString;
import io.substrait.proto.FunctionArgument;
import io.substrait.proto.FunctionOption;
import io.substrait.proto.Plan;
import io.substrait.proto.Type;
import io.substrait.type.proto.ProtoTypeConverter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Checks a plan with substrait-java, and its calls against the declarations of their functions. */
final class PlanChecker {
  private final ExtensionCollection extensions;
  private final Map<String, List<SimpleExtension.Function>> byKey;

  PlanChecker(ExtensionCollection standard, ExtensionCollection ours) {
    extensions = standard.merge(ours);
    byKey =
        Stream.of(
                extensions.scalarFunctions(),
                extensions.aggregateFunctions(),
                extensions.windowFunctions())
            .<SimpleExtension.Function>flatMap(List::stream)
            .collect(Collectors.groupingBy(SimpleExtension.Function::key));
  }

  List<String> faults(Plan plan) {
    try {
      new PlanReader(extensions).from(plan);
    } catch (RuntimeException failure) {
      // The two standard forms that we write and this library does not read.
      boolean hasReference = plan.getRelationsCount() > 1;
      if (!hasReference && !"Unimplemented nested type: STRUCT".equals(failure.getMessage())) {
        return List.of("substrait-java cannot read it: " + failure);
      }
    }
    Map<Integer, SimpleExtension.Function> functions = functions(plan);
    List<String> faults = new ArrayList<>();
    PlanWalker.walk(
        plan,
        (message, _) -> {
          FieldDescriptor nullability = field(message, "nullability");
          if (nullability != null && !message.hasField(nullability)) {
            faults.add("a " + message.getDescriptorForType().getName() + " has no nullability");
          }
          FieldDescriptor anchor = field(message, "function_reference");
          if (anchor != null) {
            SimpleExtension.Function function = functions.get((Integer) message.getField(anchor));
            callFaults(message, function)
                .forEach(fault -> faults.add(function.key() + " " + fault));
          }
        });
    return faults.stream().distinct().toList();
  }

  private Map<Integer, SimpleExtension.Function> functions(Plan plan) {
    Map<Integer, String> urns = new HashMap<>();
    plan.getExtensionUrnsList().forEach(urn -> urns.put(urn.getExtensionUrnAnchor(), urn.getUrn()));
    Map<Integer, SimpleExtension.Function> functions = new HashMap<>();
    for (var declaration : plan.getExtensionsList()) {
      var function = declaration.getExtensionFunction();
      byKey.get(function.getName()).stream()
          .filter(each -> each.urn().equals(urns.get(function.getExtensionUrnReference())))
          .forEach(each -> functions.put(function.getFunctionAnchor(), each));
    }
    return functions;
  }

  private List<String> callFaults(Message call, SimpleExtension.Function function) {
    List<String> faults = new ArrayList<>();
    List<FunctionOption> options = all(call, "options", FunctionOption.class);
    options.stream()
        .filter(option -> !takes(function, option))
        .forEach(
            option -> faults.add("has no option " + option.getName() + option.getPreferenceList()));
    List<FunctionArgument> arguments = all(call, "arguments", FunctionArgument.class);
    if (!function.getRange().within(arguments.size())) {
      faults.add("does not take " + arguments.size() + " arguments");
    }
    for (int index = 0; index < Math.min(arguments.size(), function.args().size()); index++) {
      if (function.args().get(index) instanceof SimpleExtension.EnumArgument choice
          && !choice.options().contains(arguments.get(index).getEnum())) {
        faults.add("has no enumeration " + arguments.get(index).getEnum());
      }
    }
    // A result without parameters is known as it stands.
    Type result = (Type) call.getField(field(call, "output_type"));
    if (function.returnType() instanceof io.substrait.type.Type declared) {
      String written = ToTypeString.apply(new ProtoTypeConverter(null, extensions).from(result));
      if (!written.equals(ToTypeString.apply(declared))) {
        faults.add("gives " + ToTypeString.apply(declared) + ", not " + written);
      }
    }
    if (function.urn().equals(NarrowsFunctions.URN) && isStandard(function, options)) {
      faults.add("is called from our extension, though the standard has it");
    }
    return faults;
  }

  private boolean isStandard(SimpleExtension.Function ours, List<FunctionOption> options) {
    return byKey.get(ours.key()).stream()
        .filter(
            other ->
                !other.urn().equals(NarrowsFunctions.URN)
                    && other.returnType().equals(ours.returnType()))
        .anyMatch(other -> options.stream().allMatch(option -> takes(other, option)));
  }

  private static boolean takes(SimpleExtension.Function function, FunctionOption option) {
    SimpleExtension.Option declared = function.options().get(option.getName());
    return declared != null && declared.getValues().containsAll(option.getPreferenceList());
  }

  private static <T> List<T> all(Message message, String name, Class<T> type) {
    return ((List<?>) message.getField(field(message, name))).stream().map(type::cast).toList();
  }

  private static FieldDescriptor field(Message message, String name) {
    return message.getDescriptorForType().findFieldByName(name);
  }
}
